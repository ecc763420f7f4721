-- One row per trial: the target's score, and its rank where it may be recommended.
{% from "auditing/macros.sql" import outranks %}
{% from "macros/scores.sql" import is_recommendable %}
{% set target = ["scored.score", "scored.target_key"] %}
with scored as (
    select trials.*, own.score
    from {{ trials }} as trials
    left join {{ scores }} as own
        on trials.scenario = own.scenario
        and trials.probe_key = own.user_key
        and trials.target_key = own.item_key
)

select
    scored.scenario,
    scored.target_key,
    scored.user_key,
    scored.score,
    case
        when {{ is_recommendable("scored.score", predicts_ratings) }} then 1 + count(*) filter (
            where {{ outranks("rival.score", "rival.item_key", *target) }}
        )
    end as rank,
    count(*) filter (where {{ is_recommendable("rival.score", predicts_ratings) }}) as list_length
from scored
left join {{ scores }} as rival
    on scored.scenario = rival.scenario and scored.probe_key = rival.user_key
group by scored.scenario, scored.target_key, scored.user_key, scored.score
