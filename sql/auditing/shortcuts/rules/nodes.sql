-- One row per union of two siblings that enough real users hold to be frequent in some scenario.
with candidates as (
    select
        earlier.node as parent,
        later.node as sibling,
        later.last_rank,
        later.token,
        earlier.items,
        earlier.scenarios,
        earlier.real_users & later.real_users as real_users,
        greatest(earlier.least_real_count, later.least_real_count) as least_real_count
    from {{ parents }} as earlier
    inner join {{ parents }} as later
        on earlier.parent = later.parent and earlier.last_rank < later.last_rank
)

select
    row_number() over () as node,
    parent,
    sibling,
    last_rank,
    list_sort(list_append(items, token)) as items,
    token,
    scenarios as tries,
    real_users,
    bit_count(real_users) as real_count
from candidates
where bit_count(real_users) >= least_real_count
limit {{ most_rows }}
