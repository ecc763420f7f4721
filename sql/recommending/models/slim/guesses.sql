-- One row per item that is not solved yet, after one more step of conjugate gradients.
--
-- The diagonal is the preconditioner. `error` is the squared size of the residual under it.
{# sqlfluff cannot parse a lambda that takes the place too. #}
-- noqa: disable=PRS
with products as (
    select
        earlier.*,
        systems.scaling,
        list_transform(
            systems.gram,
            lambda cells, i: list_inner_product(cells, earlier.direction)
            + systems.penalties[i] * earlier.direction[i]
        ) as product
    from {{ systems }} as systems
    inner join {{ earlier }} as earlier on systems.item_number = earlier.item_number
    where not earlier.is_done
),

steps as (
    select *, error / list_inner_product(direction, product) as step from products
),

moves as (
    select
        *,
        list_transform(weights, lambda weight, i: weight + step * direction[i]) as new_weights,
        list_transform(residual, lambda gap, i: gap - step * product[i]) as new_residual
    from steps
),

descents as (
    select *, list_transform(new_residual, lambda gap, i: gap * scaling[i]) as descent from moves
),

errors as (
    select *, list_inner_product(new_residual, descent) as new_error from descents
)

select
    item_number,
    new_weights as weights,
    new_residual as residual,
    list_transform(descent, lambda down, i: down + new_error / error * direction[i]) as direction,
    new_error as error,
    first_error,
    new_error <= first_error * {{ tolerance ** 2 }} as is_done
from errors
