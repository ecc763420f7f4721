-- One row per rating, in steps above the lowest, so that Pearson's sums are small and positive.
select
    {{ folds[0] }} as scenario,
    fold,
    user_key,
    item_key,
    (points - {{ lowest }}) // {{ step }} as points
from {{ split }}
order by user_key
