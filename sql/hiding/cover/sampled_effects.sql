-- One row per effect of a sampled deletion, under its new number, which fits a shorter array.
select drawn.sample_number as deletion, effects.itemset
from {{ effects }} as effects
inner join {{ drawn }} as drawn on effects.deletion = drawn.deletion
