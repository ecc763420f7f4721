with members as (
    select len(neighbors) as cells, unnest(neighbors) as neighbor_number from {{ neighborhoods }}
)

select cast(coalesce(sum(cells), 0) as bigint) as cells
from members
where neighbor_number between {{ batch.first }} and {{ batch.last }}
