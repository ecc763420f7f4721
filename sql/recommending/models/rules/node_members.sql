-- One row per node of the graph and token in it, with the node's number of edges. The root has one
-- row, with no token.
with nodes as (
    select scenario, node, antecedent, count(*) as edges from {{ edges }}
    group by scenario, node, antecedent
)

select scenario, node, len(antecedent) as size, edges, unnest(antecedent) as token from nodes
union all
select scenario, node, 0 as size, edges, null as token from nodes where len(antecedent) = 0
