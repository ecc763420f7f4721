-- Whether the first number of any date, and whether the second, is too high for a month.
with numbers as (
    select string_split(replace(trim({{ field.name }}), '-', '/'), '/') as parts from {{ rows }}
)

select
    coalesce(bool_or(try_cast(parts[1] as integer) between 13 and 31), false) as is_day_first,
    coalesce(bool_or(try_cast(parts[2] as integer) between 13 and 31), false) as is_day_second
from numbers
