-- One row per item, with the nodes of the graph that hold it, and their edges.
{% from "macros/tokens.sql" import item_of %}
select scenario, {{ item_of("token") }} as item_key, cast(sum(1 + edges) as bigint) as reach
from {{ members }}
where size > 0
group by all
