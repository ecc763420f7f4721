-- One row per item, with how many nodes of the graph hold it.
{% from "macros/tokens.sql" import item_of %}
with members as (
    select scenario, node, unnest(antecedent) as token from {{ edges }}
)

select scenario, {{ item_of("token") }} as item_key, count(distinct node) as reach
from members
group by all
