-- One row per profile and unrated item that a rule speaks of.
{% from "macros/scores.sql" import same_pair %}
select offers.scenario, offers.user_key, offers.item_key, offers.score, offers.score as leaning
from {{ offers }} as offers
anti join {{ profiles }} as profiles on {{ same_pair("offers", "profiles") }}
{% if wanted %}
semi join {{ wanted }} as wanted on {{ same_pair("offers", "wanted") }}
{% endif %}
