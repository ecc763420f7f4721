-- One row per frequent itemset, with its key.
--
-- Many keys share a half, so each distinct half is turned into a list once.
with itemsets as (
    select cores.itemset_key | subsets.subset as itemset_key, cores.count
    from {{ cores }} as cores
    inner join {{ subsets }} as subsets on cores.implied = subsets.implied
    {% if max_length %}
    where bit_count(cores.itemset_key | subsets.subset) <= {{ max_length }}
    {% endif %}
),

dictionary as (
    select list(item_id order by item_key) as item_ids from {{ items }}
),

halves as (
    select itemset_key & {{ low_bits }} as half from itemsets
    union
    select itemset_key & {{ -low_bits - 1 }} as half from itemsets
),

half_lists as (
    select
        halves.half,
        list_filter(  -- noqa: PRS
            dictionary.item_ids, lambda id, key: (halves.half >> (key - 1)) & 1 = 1
        ) as items
    from halves
    cross join dictionary
)

select
    0 as scenario,
    itemsets.itemset_key,
    list_concat(low.items, high.items) as items,
    cast(bit_count(itemsets.itemset_key) as integer) as size,
    itemsets.count,
    cast({{ basket_count }} as bigint) as baskets
from itemsets
inner join half_lists as low on itemsets.itemset_key & {{ low_bits }} = low.half
inner join half_lists as high on itemsets.itemset_key & {{ -low_bits - 1 }} = high.half
