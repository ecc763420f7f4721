-- One row per training rating, as a token in its user's basket.
{% from "macros/tokens.sql" import token %}
select
    ratings.scenario,
    ratings.user_key as basket_id,
    {{ token("ratings.item_key", "ratings.points > cuts.cut") }} as item_id
from {{ ratings }} as ratings
inner join {{ cuts }} as cuts
    on ratings.scenario = cuts.scenario and ratings.user_key = cuts.user_key
