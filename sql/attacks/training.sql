-- One row per rating of a training user.
select * from {{ ratings }} anti join {{ test_users }} using (user_key)
