-- One row per user: a score from 0 to 1, which passes one half for a member of an attacking group.
--
-- Below that it ranks users by how unusual their signals are.
with oddness as (
    select user_key, avg(cast(1e6 * pow(standard_score, 2) as bigint)) / 1e6 as z2
    from {{ user_signals }}
    group by user_key
)

select
    oddness.user_key,
    round(
        coalesce(1 - verdicts.expected_backers / verdicts.backers / 2, z2 / (z2 + 1) * 0.49), 6
    ) as score,
    attackers.user_key is not null as is_flagged
from oddness
left join {{ attackers }} as attackers on oddness.user_key = attackers.user_key
left join {{ verdicts }} as verdicts on attackers.lead_key = verdicts.lead_key
