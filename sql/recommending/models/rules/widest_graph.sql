with sizes as (
    select count(distinct token) as tokens, count(distinct node) as nodes
    from {{ edges }}
    group by scenario
)

select coalesce(max(tokens), 0) as tokens, coalesce(max(nodes), 0) as nodes from sizes
