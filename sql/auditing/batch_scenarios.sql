-- One row per scenario of a batch. The sizes of one attack on one target share a group of fakes.
with chosen as (select unnest({{ numbers }}) as number, unnest({{ families }}) as family)

select
    scenario,
    min(scenario) over (partition by campaign, target_key) as group_key,
    campaign,
    target_key,
    aims_at_segment,
    profiles,
    last_key,
    chosen.family
from {{ scenarios }} as scenarios
inner join chosen on scenarios.scenario = chosen.number
