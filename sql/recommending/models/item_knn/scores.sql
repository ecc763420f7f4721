-- One row per predicted rating: the item's mean, plus the user's deviation on similar items.
{% from "macros/pearson.sql" import resnick %}
{% from "macros/scores.sql" import rounded %}
with deviations as (
    select
        scenario,
        user_key,
        item_key,
        any_value(user_mean) as user_mean,
        {{ resnick("weight", "deviation", scale) }} as deviation
    from {{ neighbors }}
    group by scenario, user_key, item_key
)

select
    deviations.scenario,
    deviations.user_key,
    deviations.item_key,
    {{ rounded("items.mean_rating + deviations.deviation") }} as score,
    {{ rounded("items.mean_rating + deviations.deviation - deviations.user_mean") }} as leaning
from deviations
inner join {{ items }} as items
    on deviations.scenario = items.scenario and deviations.item_key = items.item_key
where deviations.deviation is not null
