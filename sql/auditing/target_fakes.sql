-- One row per fake rating, with each target as a scenario.
select target_key as scenario, user_key, item_key, points from {{ fakes }}
