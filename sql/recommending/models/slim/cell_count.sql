with members as (
    select generate_subscripts(members, 1) as cells, unnest(members) as member_number
    from {{ neighborhoods }}
)

select cast(coalesce(sum(cells), 0) as bigint) as cells
from members
where member_number between {{ batch.first }} and {{ batch.last }}
