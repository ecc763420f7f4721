-- One row per training rating, as scenario 0.
select 0 as scenario, user_key, item_key, points from {{ training }}
