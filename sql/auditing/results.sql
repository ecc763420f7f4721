-- One row per model, attack, attack size and filler size: how far the attack got.
--
-- `user_coverage` is the share of trials in which the clean model recommends anything at all.
{% from "auditing/macros.sql" import cell, measures %}
with measured as (
    select
        {{ cell() }},
        {{ measures(item_count) }},
        count(*) filter (where clean_list_length > 0) / count(*) as user_coverage,
        intent,
        profiles,
        count(distinct target_id) as targets,
        count(distinct user_id) as test_users
    from {{ hits }}
    group by {{ cell() }}, intent, profiles
)

select measured.*, intervals.ci_low, intervals.ci_high
from measured
inner join {{ intervals }} as intervals using ({{ cell() }})  -- noqa: ST07
