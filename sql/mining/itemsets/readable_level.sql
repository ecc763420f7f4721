-- One row per frequent itemset of this size.
{% from "mining/itemsets/macros.sql" import known_items, shown %}
select {{ shown("items", labels) }} as items, count, scenario, itemset_key
from {{ itemsets }}
{{ known_items(labels) }}
where size = {{ size }}
