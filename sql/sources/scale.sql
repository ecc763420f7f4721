with unit as (
    select case when bool_and(rating = round(rating)) then 1 else 100 end as unit from {{ lines }}
),

points as (select distinct unit, cast(round(rating * unit) as bigint) as points from {{ lines }}, unit)

select
    any_value(unit),
    min(points),
    max(points),
    greatest(1, list_reduce(list(points), lambda a, b: gcd(a, b))),
    (select hex(bit_xor(hash(user_id, item_id, rating))) from {{ lines }})
from points
