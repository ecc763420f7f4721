-- One row per rating of a training user.
select user_key, item_key, points from {{ ratings }}
where user_key not in (select user_key from {{ test_users }})
