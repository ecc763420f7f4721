-- One row per item: how many baskets hold it, and whether that makes it frequent.
{% from "macros/groups.sql" import group_column, join_groups %}
select
    {{ group_column(groups) }}
    item_id,
    count,
    count / baskets as support,
    count >= min_count as is_frequent
from {{ item_counts }} as item_counts
{{ join_groups(groups, "item_counts") }}
