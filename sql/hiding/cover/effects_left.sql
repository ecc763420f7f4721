-- One row per deletion and watched itemset that it would still take out of a basket.
{% from "hiding/cover/macros.sql" import bounded %}
with gone as (
    select effects.basket, effects.itemset
    from {{ effects }} as effects
    inner join {{ picks }} as picks on effects.deletion = picks.deletion
),

unsettled as (
    select distinct unnest([whole_itemset, left_itemset, right_itemset]) as itemset
    from {{ prices }}
    where count >= min_count
)

select effects.*
from {{ effects }} as effects
inner join unsettled on effects.itemset = {{ bounded("unsettled.itemset", itemset_count) }}
anti join gone on effects.basket = gone.basket and effects.itemset = gone.itemset
