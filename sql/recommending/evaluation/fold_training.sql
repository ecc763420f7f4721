-- One row per fold and rating outside it.
with folds as (
    select unnest({{ folds }}) as fold
)

select folds.fold as scenario, ratings.user_key, ratings.item_key, ratings.points
from {{ split }} as ratings
cross join folds
where ratings.fold is distinct from folds.fold
