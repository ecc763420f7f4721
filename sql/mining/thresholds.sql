-- One row per set of baskets that was mined: its size, and the thresholds that held for it.
{% from "macros/groups.sql" import group_column, join_groups %}
select distinct
    {{ group_column(groups) }}
    item_counts.baskets,
    item_counts.min_count,
    cast({{ min_confidence }} as double) as min_confidence
from {{ item_counts }} as item_counts
{{ join_groups(groups, "item_counts") }}
