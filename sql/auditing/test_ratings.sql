-- One row per rating of a test user.
select user_key, item_key, points from {{ ratings }}
where user_key in (select user_key from {{ test_users }})
