-- One row per item of the batch and item that shares a basket with it, itself included.
{% set items = batch.last - batch.first + 1 %}
{% set others = batch.last_other - batch.first_other + 1 %}
{# The one number from `first` on that leaves this remainder. #}
{% macro number_at(place, first, span) -%}
cast({{ first }} + (cast({{ place }} as bigint) + {{ span - first % span }}) % {{ span }} as integer)
{%- endmacro %}
with lines as (
    select
        item_numbers,
        weight,
        unnest(item_numbers) as item_number,
        generate_subscripts(item_numbers, 1) as place
    from {{ baskets }}
),

-- The remainders tell the numbers apart as well, and show DuckDB the range of the groups.
listed as (
    select
        item_number % {{ items }} as item_place,
        weight,
        unnest({{ "item_numbers[:place]" if lower_half else "item_numbers" }}) as other_number
    from lines
    where item_number between {{ batch.first }} and {{ batch.last }}
),

counts as (
    select
        item_place,
        other_number % {{ others }} as other_place,
        {{ "sum(weight)" if is_weighted else "count(*)" }} as count
    from listed
    group by all
)

select
    {{ number_at("item_place", batch.first, items) }} as item_number,
    {{ number_at("other_place", batch.first_other, others) }} as other_number,
    cast(count as integer) as count
from counts
