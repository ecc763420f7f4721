-- One row per scenario of a batch. The sizes of one attack on one target share a group of fakes.
select
    scenario,
    min(scenario) over (partition by campaign, target_key) as group_key,
    campaign,
    target_key,
    aims_at_segment,
    profiles,
    last_key
from {{ scenarios }}
where scenario in (select unnest({{ numbers }}))
