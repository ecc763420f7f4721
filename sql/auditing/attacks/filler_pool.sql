-- One row per item that may be a filler. It holds `weight` lottery tickets, from `first_ticket` on.
with eligible as (
    select item_key, {{ "ratings" if design.popular_fillers else "1" }} as weight
    from {{ item_statistics }}
    order by ratings {{ "asc" if design.filler_source == "obscure" else "desc" }}, item_key asc
    limit {{ size }}
)

select
    item_key,
    weight,
    cast(sum(weight) over (order by item_key) - weight as bigint) as first_ticket
from eligible
