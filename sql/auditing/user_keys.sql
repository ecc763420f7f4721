select user_key from {{ users }}
where user_id in (select user_id from {{ chosen }})
