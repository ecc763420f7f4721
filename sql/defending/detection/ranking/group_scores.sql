-- One row per user: a score from 0 to 1, which passes one half for a member of an attacking group.
--
-- Below that, the greatest of a user's oddities ranks the user.
with members as (
    select user_key, greatest(max(confidence), 0.01) as confidence
    from {{ members }}
    group by user_key
)

select
    oddities.user_key,
    coalesce(
        (1 + members.confidence) / 2,
        round(0.49 / (1 + exp(-greatest(erratic, blind, lockstep, tasteless))), 6)
    ) as score,
    members.user_key is not null as is_flagged
from {{ oddities }} as oddities
left join members on oddities.user_key = members.user_key
