with profiles as (select count(*) as items from {{ training }} group by user_key)

select cast(sum(items * items) as bigint) as pairs from profiles
