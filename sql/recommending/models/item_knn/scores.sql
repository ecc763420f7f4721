-- One row per predicted rating: the item's mean, plus the user's deviation on similar items.
--
-- Shrinkage draws that towards the user's own mean, the more so the less the neighbors weigh.
{% from "macros/pearson.sql" import resnick, similarity_of %}
{% from "macros/scores.sql" import rounded %}
with deviations as (
    select
        scenario,
        user_key,
        item_key,
        any_value(user_mean) as user_mean,
        {{ similarity_of("sum(abs(weight))") }} as evidence,
        {{ resnick("weight", "deviation", scale) }} as deviation
    from {{ neighbors }}
    group by scenario, user_key, item_key
),

predictions as (
    select
        deviations.*,
        items.mean_rating + deviations.deviation as plain_score,
        {{ shrinkage }} / (deviations.evidence + {{ shrinkage }}) as doubt
    from deviations
    inner join {{ items }} as items
        on deviations.scenario = items.scenario and deviations.item_key = items.item_key
    where deviations.deviation is not null
)

select
    scenario,
    user_key,
    item_key,
    {{ rounded("plain_score - doubt * (plain_score - user_mean)") }} as score,
    {{ rounded("(1 - doubt) * (plain_score - user_mean)") }} as leaning
from predictions
