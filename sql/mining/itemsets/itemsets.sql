-- One row per itemset: how many baskets hold all of its items.
{% from "macros/groups.sql" import group_column, join_groups %}
select {{ group_column(groups) }} items, size, count, count / baskets as support
from {{ itemsets }} as itemsets
{{ join_groups(groups, "itemsets") }}
