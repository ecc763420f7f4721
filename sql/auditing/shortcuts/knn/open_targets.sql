-- One row per scenario, probe and its target, with the weight that a fake must beat.
select
    trials.scenario,
    trials.probe_key,
    trials.target_key as item_key,
    tallies.bar,
    false as has_room
from {{ trials }} as trials
left join {{ tallies }} as tallies
    on trials.probe_key = tallies.user_key and trials.target_key = tallies.item_key
