-- The keys of a sample that mirrors its population.
--
-- The population is (key, ratings, level). It is cut into bands by ratings, and each band is
-- ordered by level. One member is then drawn from each of `count` equal stretches.
{% from "macros/random.sql" import random_order %}
with shuffled as (
    select
        *,
        {{ random_order(seed, "order of equals", ["key"]) }} as tie_break,
        {{ random_order(seed, "pick of a stratum", ["key"]) }} as lot
    from {{ population }}
),

banded as (
    select *, ntile({{ bands }}) over (order by ratings, tie_break, key) as band from shuffled
),

strata as (
    select
        key,
        lot,
        (row_number() over (order by band, level, ratings, tie_break, key) - 1)
        * {{ count }} // count(*) over () as stratum
    from banded
)

select key from strata
qualify row_number() over (partition by stratum order by lot, key) = 1
order by key
