-- Among the first rows, the pairs that share a value of a column, and those that share a day too.
{% from "macros/cells.sql" import as_text %}
{% set DAY = 86400 %}
with first_rows as (
    select {{ field.name }} as id, {{ as_text(time.name, time) }} as moment
    from {{ rows }}
    limit {{ most }}
),

days as (
    select
        id,
        coalesce(
            cast(floor(try_cast(moment as double) / {{ DAY }}) as varchar), left(moment, 10)
        ) as day_key,
        count(*) as copies
    from first_rows
    group by all
),

ids as (
    select sum(copies) as copies, sum(copies * (copies - 1)) as same_day from days group by id
)

select coalesce(sum(copies * (copies - 1)), 0) as pairs, coalesce(sum(same_day), 0) as same_day
from ids
