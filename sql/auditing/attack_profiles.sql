-- One row per attack on a target, and rating of one of its fake profiles. `model` is null unless
-- the attack was tailored to one.
select
    scenarios.attack,
    scenarios.attack_size,
    scenarios.filler_size,
    targets.item_id as target_id,
    fake_users.user_id,
    items.item_id,
    fakes.points / {{ unit }} as rating,
    scenarios.model
from {{ fake_ratings }} as fakes
inner join {{ scenarios }} as scenarios
    on fakes.campaign = scenarios.campaign
    and fakes.target_key = scenarios.target_key
    and fakes.user_key <= scenarios.last_key
inner join {{ items }} as targets on fakes.target_key = targets.item_key
inner join {{ fake_users }} as fake_users on fakes.user_key = fake_users.user_key
inner join {{ items }} as items on fakes.item_key = items.item_key
