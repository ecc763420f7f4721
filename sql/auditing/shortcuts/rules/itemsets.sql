-- One row per scenario and frequent itemset.
{% for level, nodes in levels %}
select
    level.scenario,
    level.itemset_key,
    nodes.items,
    {{ loop.index }} as size,
    level.count,
    level.baskets
from {{ level }} as level
inner join {{ nodes }} as nodes on level.node = nodes.node
{{ "union all" if not loop.last else "" }}
{% endfor %}
