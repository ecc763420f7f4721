-- One row per purchase, real or fake.
select user_id, item_id from {{ ratings }}
