-- One row per frequent pair that some candidate is made from.
{% from "macros/pairs.sql" import packed %}
with needed as (
    select parent_key as itemset_key from {{ candidates }}
    union all
    select sibling_key as itemset_key from {{ candidates }}
)

select
    level.itemset_key,
    level.head_rank,
    level.item_rank,
    {{ packed("level.head_rank", "level.item_rank", items) }} as pair
from {{ level }} as level
semi join needed on level.itemset_key = needed.itemset_key
