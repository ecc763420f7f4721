-- One row per node of the pattern-inversion tree; the root's children have parent 0. `count` is
-- the number of baskets that pass through a node. Where some end, `baskets` lists them and `path`
-- holds the item ranks from the root down.
--
-- With the paths sorted, each makes nodes only from where it parts from the one before.
with paths as (
    select lines.basket_id, list_sort(list(frequencies.item_rank)) as path
    from {{ lines }} as lines
    inner join {{ frequency_list }} as frequencies on lines.item_id = frequencies.item_id
    group by lines.basket_id
),

branches as (
    select
        path,
        list_sort(list(basket_id)) as baskets,
        row_number() over (order by path) as branch,
        lag(path) over (order by path) as previous
    from paths
    group by path
),

forks as (
    select
        *,
        list_position(
            list_transform(list_zip(path, previous), lambda two: two[1] is distinct from two[2]),
            true
        ) as fork_depth,
        -- Nodes are numbered as a depth-first walk meets them.
        cast(sum(len(path) - fork_depth + 1) over (order by branch) as bigint) as last_node
    from branches
),

steps as (
    select
        branch,
        fork_depth,
        last_node - len(path) as node_base,
        len(baskets) as weight,
        unnest(path) as item_rank,
        generate_subscripts(path, 1) as depth
    from forks
),

visits as (
    select
        *,
        max(case when depth >= fork_depth then node_base + depth end)
            over (partition by depth order by branch rows unbounded preceding) as node
    from steps
),

nodes as (
    select node, depth, item_rank, min(branch) as branch, cast(sum(weight) as bigint) as count
    from visits
    group by node, depth, item_rank
)

select
    nodes.node,
    coalesce(parents.node, 0) as parent,
    nodes.depth,
    frequencies.item_id,
    nodes.count,
    coalesce(forks.baskets, []) as baskets,
    forks.path
from nodes
inner join {{ frequency_list }} as frequencies on nodes.item_rank = frequencies.item_rank
left join visits as parents on nodes.branch = parents.branch and nodes.depth = parents.depth + 1
left join forks on nodes.node = forks.last_node
