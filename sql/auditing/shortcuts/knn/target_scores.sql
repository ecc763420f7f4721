-- One row per trial, with the target's score under the attack.
select
    trials.*,
    case when changes.item_key is null then tallies.score else changes.score end as score
from {{ trials }} as trials
left join {{ changes }} as changes
    on trials.scenario = changes.scenario and trials.probe_key = changes.probe_key
left join {{ tallies }} as tallies
    on trials.probe_key = tallies.user_key and trials.target_key = tallies.item_key
