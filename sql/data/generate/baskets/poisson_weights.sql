-- One row per size from 1 up, weighted so that size - 1 is Poisson.
with rate as (select greatest({{ mean }} - 1, 1e-12) as rate)

select
    extras.extra + 1 as outcome,
    cast(round(65536 * exp(extras.extra * ln(rate) - rate - lgamma(extras.extra + 1))) as bigint)
        as weight
from range(cast(2 * {{ mean }} + 30 as bigint)) as extras (extra)
cross join rate
