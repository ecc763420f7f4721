-- A checksum of the baskets' contents, whatever the baskets are called and the ids' types are.
with baskets as (
    select sum(distinct hash(trim(cast(item_id as varchar)))) as contents
    from {{ lines }}
    group by basket_id
)

select count(*) as baskets, sum(hash(contents)) as checksum from baskets
