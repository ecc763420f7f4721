-- One row per iteration of EM, with the likelihood that it started from, which never falls: the
-- mean of ln Pr(user, item) over the ratings, weighted by rating.
{% from "macros/segments.sql" import exact_sum %}
select
    users.scenario,
    {{ iteration }} as iteration,
    round({{ exact_sum("masses.log_likelihood") }} / {{ exact_sum("masses.weight") }}, 6)
        as log_likelihood
from {{ masses }} as masses
inner join {{ users }} as users on masses.user_number = users.user_number
group by users.scenario
