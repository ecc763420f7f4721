with sizes as (
    select
        count(*) filter (where len(antecedent) = 0) as root_edges,
        count(distinct token) + count(distinct node) as tokens_and_nodes
    from {{ edges }}
    group by scenario
)

select
    coalesce(max(root_edges), 0) as root_edges,
    coalesce(max(tokens_and_nodes), 0) as tokens_and_nodes
from sizes
