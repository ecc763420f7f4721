-- One row per user: the label where there is one, and else the learned chance of being fake.
--
-- Labels cannot describe an attack that began after them, so an attacking group stays flagged
-- unless one of its members is labelled genuine.
with cleared_groups as (
    select members.test, members.group_key
    from {{ members }} as members
    inner join {{ labels }} as labels on members.user_key = labels.user_key
    where not labels.is_fake
),

standing_members as (
    select members.user_key
    from {{ members }} as members
    anti join cleared_groups as cleared
        on members.test = cleared.test and members.group_key = cleared.group_key
),

standing_scores as (
    select user_key, score
    from {{ group_scores }}
    where user_key in (select user_key from standing_members)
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
