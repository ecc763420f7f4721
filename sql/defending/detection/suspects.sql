-- One row per user: a score from 0 to 1, whether the account seems fake, and why.
with listed_reasons as (
    select user_key, string_agg(reason, '; ' order by weight desc, reason asc) as reasons
    from {{ reasons }}
    group by user_key
)

select
    users.user_id,
    scores.score,
    scores.is_flagged,
    coalesce(listed_reasons.reasons, '') as reasons
from {{ scores }} as scores
inner join {{ users }} as users on scores.user_key = users.user_key
left join listed_reasons on scores.user_key = listed_reasons.user_key
order by scores.score desc, scores.user_key asc
