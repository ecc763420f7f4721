-- One row per recommendation and winning rule: the best for the item, then the best against it.
{% from "macros/tokens.sql" import is_like, item_of %}
with winners as (
    select
        wanted.scenario,
        wanted.user_key,
        wanted.item_key,
        edges.node,
        edges.token
    from {{ nodes }} as nodes
    inner join {{ edges }} as edges on nodes.node = edges.node
    inner join {{ wanted }} as wanted
        on nodes.scenario = wanted.scenario
        and nodes.user_key = wanted.user_key
        and {{ item_of("edges.token") }} = wanted.item_key
    qualify
        row_number() over (
            partition by wanted.scenario, wanted.user_key, edges.token
            order by
                edges.strength desc, edges.count desc, len(edges.antecedent) asc, edges.node asc
        ) = 1
)

select
    winners.scenario,
    winners.user_key,
    winners.item_key,
    row_number() over (
        partition by winners.scenario, winners.user_key, winners.item_key
        order by {{ is_like("winners.token") }} desc
    ) as position,
    named.label as reason,
    named.antecedent,
    named.consequent,
    named.count,
    named.support,
    named.confidence,
    named.lift,
    named.strength
from winners
inner join {{ named_edges }} as named on winners.node = named.node and winners.token = named.token
