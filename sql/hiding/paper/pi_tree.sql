-- One row per node of the pattern-inversion tree; the root's children have parent 0. `count` is
-- the number of baskets that pass through a node. Where some end, `baskets` lists them and `path`
-- holds the item ranks from the root down.
--
-- With the paths sorted, each makes nodes only from where it forks off the one before. Nodes are
-- numbered as a depth-first walk meets them.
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

compared as (
    select
        *,
        list_position(
            list_transform(
                path, lambda item, place: item is distinct from previous[place]  -- noqa: PRS
            ),
            true
        ) as fork_depth
    from branches
),

forks as (
    select
        branch,
        path,
        baskets,
        fork_depth,
        -- A node that this branch makes is numbered by this plus its depth.
        cast(sum(len(path) - fork_depth + 1) over by_path as bigint) - len(path) as node_base,
        greatest(fork_depth, lead(fork_depth) over by_path) as own_depth
    from compared
    window by_path as (order by branch rows unbounded preceding)
),

shared_steps as (
    select
        branch,
        fork_depth,
        node_base,
        len(baskets) as weight,
        unnest(range(1, own_depth)) as depth
    from forks
),

visits as (
    select
        *,
        max(case when depth >= fork_depth then node_base + depth end)
            over (partition by depth order by branch rows unbounded preceding) as node
    from shared_steps
),

shared_counts as (
    select node, cast(sum(weight) as bigint) as count from visits
    group by node
),

nodes as (
    select
        forks.*,
        coalesce(visits.node, 0) as fork_node,
        unnest(range(forks.fork_depth, len(forks.path) + 1)) as depth
    from forks
    left join visits on forks.branch = visits.branch and forks.fork_depth = visits.depth + 1
)

select
    nodes.node_base + nodes.depth as node,
    if(nodes.depth = nodes.fork_depth, nodes.fork_node, nodes.node_base + nodes.depth - 1)
        as parent,
    nodes.depth,
    frequencies.item_id,
    coalesce(shared_counts.count, len(nodes.baskets)) as count,
    if(nodes.depth = len(nodes.path), nodes.baskets, []) as baskets,
    if(nodes.depth = len(nodes.path), nodes.path, null) as path
from nodes
inner join {{ frequency_list }} as frequencies on nodes.path[nodes.depth] = frequencies.item_rank
left join shared_counts on nodes.node_base + nodes.depth = shared_counts.node
