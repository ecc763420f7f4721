-- One row per model, attack on a target, and test user: is the target in the user's top list?
--
-- A score is null where the model has none, and a rank where the target cannot be recommended.
select
    outcomes.model,
    scenarios.attack,
    scenarios.attack_size,
    scenarios.filler_size,
    items.item_id as target_id,
    users.user_id,
    coalesce(outcomes.rank <= {{ top }}, false) as is_hit,
    coalesce(outcomes.clean_rank <= {{ top }}, false) as is_clean_hit,
    outcomes.rank,
    outcomes.clean_rank,
    outcomes.score,
    outcomes.clean_score,
    outcomes.clean_list_length,
    scenarios.intent,
    scenarios.profiles
from {{ outcomes }} as outcomes
inner join {{ scenarios }} as scenarios on outcomes.scenario = scenarios.scenario
inner join {{ items }} as items on scenarios.target_key = items.item_key
inner join {{ users }} as users on outcomes.user_key = users.user_key
