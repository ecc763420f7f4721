select count(distinct (cast(user_key as bigint) << 32) + item_key) as pairs from {{ ratings }}
