-- One row per trial: the target's score, and its rank among the clean scores and the changes.
{% from "auditing/macros.sql" import outranks %}
{% set target = ["scored.score", "scored.target_key"] %}
with rivals as (
    select scored.scenario, scored.user_key, 1 as ahead
    from {{ tallies }} as tallies
    inner join {{ scored }} as scored on tallies.user_key = scored.probe_key
    where
        tallies.item_key != scored.target_key
        and {{ outranks("tallies.score", "tallies.item_key", *target) }}
    union all
    select
        scored.scenario,
        scored.user_key,
        cast({{ outranks("changes.score", "changes.item_key", *target) }} as integer)
        - cast({{ outranks("changes.clean_score", "changes.item_key", *target) }} as integer)
            as ahead
    from {{ changes }} as changes
    inner join {{ scored }} as scored
        on changes.scenario = scored.scenario and changes.probe_key = scored.probe_key
),

counted as (select scenario, user_key, sum(ahead) as ahead from rivals group by scenario, user_key)

select
    scored.scenario,
    scored.target_key,
    scored.user_key,
    scored.score,
    case when scored.score is not null then 1 + coalesce(counted.ahead, 0) end as rank
from {{ scored }} as scored
left join counted on scored.scenario = counted.scenario and scored.user_key = counted.user_key
