-- One row per rating that the model learns from.
select 0 as scenario, user_key, item_key, points from {{ ratings }}
