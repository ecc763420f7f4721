{# The number that an id is, or the last one in it. #}
{% macro id_number(name) -%}
coalesce(
    try_cast({{ name }} as double),
    try_cast(regexp_extract({{ name }}, '([0-9]+)[^0-9]*$', 1) as double)
)
{%- endmacro %}

{# One row: the range of the real ids, where they differ only in a number, and nulls otherwise.
   `width` is the length of the shortest. #}
{% macro id_range(users) -%}
select
    count(number) = count(*) and count(distinct (prefix, suffix)) = 1 as are_numbered,
    case when are_numbered then min(number) end as lowest,
    case when are_numbered then max(number) end as highest,
    min(prefix) as id_prefix,
    min(suffix) as id_suffix,
    min(length(name)) as width
from (
    select
        cast(user_id as varchar) as name,
        {{ id_number("name") }} as number,
        case when try_cast(name as double) is null then name else '' end as text_id,
        regexp_replace(text_id, '[0-9]+[^0-9]*$', '') as prefix,
        regexp_extract(text_id, '[^0-9]*$') as suffix
    from {{ users }}
) as ids
{%- endmacro %}
