-- One row per deletion and watched itemset that it would still take out of a basket.
with gone as (
    select effects.basket, effects.itemset
    from {{ effects }} as effects
    semi join {{ picks }} as picks on effects.deletion = picks.deletion
)

select effects.*
from {{ effects }} as effects
anti join gone on effects.basket = gone.basket and effects.itemset = gone.itemset
