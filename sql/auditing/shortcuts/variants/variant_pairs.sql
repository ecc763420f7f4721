-- One row per scenario and wanted pair of items that share a basket: the parent's count, unless
-- either item has changed.
{% macro is_wanted() -%}
pairs.item_key = wanted.item_key
{{ "and pairs.other_key = wanted.other_key" if names_pairs else "" }}
{%- endmacro %}
with placed as (  -- noqa: ST03
    select wanted.*, families.parent, families.first_number
    from {{ wanted }} as wanted
    inner join {{ families }} as families on wanted.scenario = families.scenario
),

counts as (
    select wanted.first_number, pairs.item_key, pairs.other_key, pairs.count
    from {{ parent_pairs }} as pairs
    inner join placed as wanted on pairs.scenario = wanted.parent and {{ is_wanted() }}
    anti join {{ changed }} as own
        on wanted.scenario = own.scenario and pairs.item_key = own.item_key
    anti join {{ changed }} as other
        on wanted.scenario = other.scenario and pairs.other_key = other.item_key
    union all
    select wanted.first_number, pairs.item_key, pairs.other_key, pairs.count
    from {{ changed_pairs }} as pairs
    inner join placed as wanted on pairs.scenario = wanted.scenario and {{ is_wanted() }}
)

select
    cast(first_number + item_key as integer) as item_number,
    cast(first_number + other_key as integer) as other_number,
    count
from counts
