-- One row per unused id of the source's type that sorts after the real ones, in order.
{% set digits = (count * 2) | string | length %}
with names as (select user_key, cast(user_id as varchar) as name from {{ users }}),

real_ids as (
    select
        arg_max(name, user_key) as last_name,
        max(try_cast(name as hugeint)) as highest,
        bool_and(try_cast(name as hugeint) is not null) as are_numbers,
        bool_and(length(name) = 36 and try_cast(name as uuid) is not null) as are_uuids,
        case when min(length(name)) = max(length(name)) then max(length(name)) else 0 end as width
    from names
)

select
    range as place,
    case
        when are_uuids then printf('ffffffff-ffff-4fff-bfff-%012x', range)
        when are_numbers
            then repeat('0', width - length(cast(highest + range as varchar))) || (highest + range)
        else last_name || '-fake-' || lpad(cast(range as varchar), {{ digits }}, '0')
    end as name
from real_ids
cross join range(1, {{ count }} * 2 + 1)
