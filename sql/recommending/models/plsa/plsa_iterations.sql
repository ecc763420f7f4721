-- One row per iteration of EM, with the likelihood that it started from, which never falls: the
-- mean of ln Pr(user, item) over the ratings, weighted by rating.
{% from "macros/segments.sql" import exact_sum, per_segment %}
-- The iteration left the users' masses unnormalized.
with normalizers as (
    select scenario, {{ exact_sum(per_segment("mass_#", segments, " +")) }} as total
    from {{ earlier }}
    where user_number is not null
    group by scenario
),

means as (
    select
        scenario,
        {{ exact_sum("weighted_log_joint") }} / {{ exact_sum("weight") }} as log_joint
    from {{ masses }}
    where user_number is not null
    group by scenario
)

select
    means.scenario,
    {{ iteration }} as iteration,
    round(means.log_joint - ln(normalizers.total), 6) as log_likelihood
from means
inner join normalizers on means.scenario = normalizers.scenario
