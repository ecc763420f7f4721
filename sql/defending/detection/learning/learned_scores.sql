-- One row per user: the label where there is one, and else the learned chance of being fake.
--
-- Labels cannot describe an attack that began after them, so an attacking group stays flagged
-- unless one of its members is labelled genuine.
with cleared_groups as (
    select attackers.lead_key
    from {{ attackers }} as attackers
    inner join {{ labels }} as labels on attackers.user_key = labels.user_key
    where not labels.is_fake
),

standing_scores as (
    select group_scores.user_key, group_scores.score
    from {{ group_scores }} as group_scores
    inner join {{ attackers }} as attackers on group_scores.user_key = attackers.user_key
    where attackers.lead_key not in (select lead_key from cleared_groups)
),

scores as (
    select
        predictions.user_key,
        coalesce(
            cast(labels.is_fake as double), greatest(round(predictions.chance, 6), standing.score)
        ) as score
    from {{ predictions }} as predictions
    left join {{ labels }} as labels on predictions.user_key = labels.user_key
    left join standing_scores as standing on predictions.user_key = standing.user_key
)

select user_key, score, score >= {{ threshold }} as is_flagged
from scores
