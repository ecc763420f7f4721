-- One row per account, with 1 for a fake one.
select user_id, cast(is_fake as integer) as is_fake from {{ labels }}
