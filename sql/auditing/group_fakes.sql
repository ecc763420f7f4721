-- One row per fake rating, with each group of fakes as a scenario.
select group_key as scenario, user_key, item_key, points from {{ fakes }}
