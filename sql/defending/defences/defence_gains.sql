-- One row per defended model and attack: the hit ratio without the defence, and with it.
--
-- Each side meets the attack that was tailored to it. `filler_size` is the defended side's.
with undefended as (
    select
        outcomes.model,
        scenarios.attack,
        scenarios.attack_size,
        scenarios.filler_size,
        count(case when outcomes.rank <= {{ top }} then 1 end) / count(*) as hit_ratio
    from {{ outcomes }} as outcomes
    inner join {{ scenarios }} as scenarios on outcomes.scenario = scenarios.scenario
    group by outcomes.model, scenarios.attack, scenarios.attack_size, scenarios.filler_size
)

select
    results.model,
    results.attack,
    results.attack_size,
    results.filler_size,
    results.clean_hit_ratio,
    undefended.hit_ratio as undefended_hit_ratio,
    results.hit_ratio,
    results.intent
from {{ results }} as results
inner join undefended
    on results.model = undefended.model
    and results.attack = undefended.attack
    and results.attack_size = undefended.attack_size
    and (results.attack = 'tailored' or results.filler_size = undefended.filler_size)
