-- One row per frequent pair that some candidate is made from: a head, and a commoner partner.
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
    {{ packed("level.head_rank", "level.item_rank", items) }} as pair,
    dense_rank() over (partition by items.scenario order by level.item_rank desc) - 1
        as partner_place
from {{ level }} as level
semi join needed on level.itemset_key = needed.itemset_key
inner join {{ items }} as items on level.head_rank = items.item_rank
