-- One row per place in a user's list that holds one of the user's hidden likes.
{% from "macros/scores.sql" import same_pair %}
{% if ranks %}
select ranks.scenario, ranks.user_key, ranks.rank
from {{ ranks }} as ranks
inner join {{ hidden }} as hidden on {{ same_pair("ranks", "hidden") }}
where hidden.is_like
{% else %}
select 0 as scenario, 0 as user_key, 0 as rank
where false
{% endif %}
