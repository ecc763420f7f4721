-- One row per rating of a held-out user, in the fold that scenario 0 stands for.
select 0 as fold, user_key, item_key, points from {{ ratings }}
