-- One row per item that may be a filler. It holds `weight` lottery tickets, from `first_ticket` on.
with most_rated as (
    select item_key, {{ "ratings" if by_popularity else "1" }} as weight
    from {{ item_statistics }}
    order by ratings desc, item_key asc
    limit {{ size }}
)

select
    item_key,
    weight,
    cast(sum(weight) over (order by item_key) - weight as bigint) as first_ticket
from most_rated
