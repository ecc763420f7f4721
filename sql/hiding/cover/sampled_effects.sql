-- The effects of one deletion in so many.
{% from "macros/random.sql" import integer_below %}
with drawn as (
    select deletion from {{ deletions }}
    where {{ integer_below(one_in, seed, "price sample", ["deletion"]) }} = 0
)

select effects.deletion, effects.itemset
from {{ effects }} as effects
inner join drawn on effects.deletion = drawn.deletion
