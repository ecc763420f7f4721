-- One row per segment and user in it: where Pr(u | z) passes the threshold, or is the user's best.
with sizes as (
    select scenario, count(*) as users
    from {{ users }}
    group by scenario
),

best as (
    select scenario, user_key, max(probability) as probability
    from {{ probabilities }}
    group by scenario, user_key
)

select candidate.scenario, candidate.segment, candidate.user_key, candidate.probability
from {{ probabilities }} as candidate
inner join best on candidate.scenario = best.scenario and candidate.user_key = best.user_key
inner join sizes on candidate.scenario = sizes.scenario
where
    candidate.probability * sizes.users > {{ min_membership }}
    or candidate.probability = best.probability
