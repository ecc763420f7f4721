-- One row per item, with weights of 0 and the first direction in which to move them.
{# sqlfluff cannot parse a lambda that takes the place too. #}
-- noqa: disable=PRS
with starts as (
    select
        item_number,
        [0 * cell for cell in shared] as weights,
        shared as residual,
        list_transform(shared, lambda cell, i: cell * scaling[i]) as direction
    from {{ systems }}
)

select
    *,
    list_inner_product(residual, direction) as error,
    list_inner_product(residual, direction) as first_error,
    false as is_done
from starts
