-- One row per rating, all in one scenario.
select 0 as scenario, user_key, item_key, points from {{ ratings }}
