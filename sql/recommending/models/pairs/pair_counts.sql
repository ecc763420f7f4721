-- One row per item of the batch and item that shares a basket with it, itself included.
--
-- A pair is counted under one number: its slot in a matrix, or in the lower half of one, by rows.
{% set others = batch.last_other - batch.first_other + 1 %}
{% macro row_start(row) -%}
{{ "(" ~ row ~ " * (" ~ row ~ " + 1) // 2)" if lower_half else "(" ~ row ~ " * " ~ others ~ ")" }}
{%- endmacro %}
with lines as (
    select
        item_numbers,
        weight,
        unnest(item_numbers) as item_number,
        generate_subscripts(item_numbers, 1) as place
    from {{ baskets }}
),

listed as (
    select
        weight,
        {{ row_start("cast(item_number - " ~ batch.first_other ~ " as bigint)") }}
        - {{ slots.first + batch.first_other }} as slot_before,
        unnest({{ "item_numbers[:place]" if lower_half else "item_numbers" }}) as other_number
    from lines
    where item_number between {{ batch.first }} and {{ batch.last }}
),

-- The remainder changes no slot, and shows DuckDB the range of the groups.
counts as (
    select
        cast(slot_before + other_number as {{ "uinteger" if slots.count < 2 ** 31 else "bigint" }})
        % {{ slots.count }} as batch_slot,
        {{ "sum(weight)" if is_weighted else "count(*)" }} as count
    from listed
    group by all
),

slots as (select cast(batch_slot as bigint) + {{ slots.first }} as slot, count from counts),

placed as (
    select
        *,
        {% if lower_half %}
        cast(floor((sqrt(8 * slot + 1) - 1) / 2) as bigint) as item_row
        {% else %}
        slot // {{ others }} as item_row
        {% endif %}
    from slots
)

select
    cast({{ batch.first_other }} + item_row as integer) as item_number,
    cast({{ batch.first_other }} + slot - {{ row_start("item_row") }} as integer) as other_number,
    cast(count as integer) as count
from placed
