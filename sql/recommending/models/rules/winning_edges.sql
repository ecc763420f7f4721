-- One row per recommendation and winning edge: the best for the item, and the best against it.
{% from "macros/tokens.sql" import item_of %}
select wanted.scenario, wanted.user_key, wanted.item_key, edges.node, edges.token
from {{ nodes }} as nodes
inner join {{ readings }} as readings on nodes.reading = readings.reading
inner join {{ edges }} as edges on nodes.node = edges.node
inner join {{ wanted }} as wanted
    on readings.scenario = wanted.scenario
    and readings.user_key = wanted.user_key
    and {{ item_of("edges.token") }} = wanted.item_key
qualify
    row_number() over (
        partition by wanted.scenario, wanted.user_key, edges.token
        order by
            edges.strength desc, edges.count desc, len(edges.antecedent) asc, edges.antecedent asc
    ) = 1
