-- One row per user and signal: how many standard deviations the user is from the mean, and the
-- slice of users with about the same value.
{% from "defending/detection/evidence.sql" import standard_score %}
with signal_values as (
    {% for signal in signals %}
    select user_key, {{ loop.index }} as signal_key, {{ signal }} as value from {{ profiles }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select
    user_key,
    signal_key,
    {{ standard_score("value", "partition by signal_key") }} as standard_score,
    -- As many slices as there are users in one. Equal values share a slice.
    cast(
        floor(
            (rank() over (partition by signal_key order by value) - 1)
            / sqrt(count(*) over (partition by signal_key))
        ) as integer
    ) as slice
from signal_values
