select count(distinct item_key + (cast(user_key as bigint) << 32)) as pairs from {{ ratings }}
