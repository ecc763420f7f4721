-- One row per scenario, probe and item with a score: the parent's, unless the item is affected.
with trials as (
    select trials.scenario, trials.probe_key, families.parent
    from {{ trials }} as trials
    inner join {{ families }} as families on trials.scenario = families.scenario
)

select trials.scenario, scores.user_key, scores.item_key, scores.score
from {{ parent_scores }} as scores
inner join trials on scores.scenario = trials.parent and scores.user_key = trials.probe_key
anti join {{ affected }} as affected
    on trials.scenario = affected.scenario and scores.item_key = affected.item_key
union all
select scores.scenario, scores.user_key, scores.item_key, scores.score
from {{ new_scores }} as scores
semi join {{ affected }} as affected
    on scores.scenario = affected.scenario and scores.item_key = affected.item_key
