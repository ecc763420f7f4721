-- One row per itemset whose count a watched rule depends on and a deletion can lower.
with used as (
    select unnest([itemset_key, antecedent_key, consequent_key]) as itemset_key from {{ rules }}
)

select
    cast(row_number() over () as integer) as itemset,
    touched.itemset_key,
    any_value(touched.items) as items,
    any_value(touched.count) as count,
    list(touched.item_id) as deletable_items
from {{ touched }} as touched
semi join used on touched.itemset_key = used.itemset_key
group by touched.itemset_key
