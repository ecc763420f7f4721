-- One row per rating of a user who is in no crowd so far.
select * from {{ ratings }}
where user_key not in (select user_key from {{ members }})
