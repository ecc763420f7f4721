-- One row per item and neighbor, with the baskets that the neighbor shares with each of the item's
-- neighbors, in their order, and last with the item itself.
{% from "macros/pearson.sql" import pair_number %}
{# Above any number of an item or of baskets, so that two of them fit one BIGINT. #}
{% set SPAN = 2 ** 31 %}
{% if pairs %}
with members as (
    select
        item_number,
        list_append(neighbors, item_number) as others,
        unnest(neighbors) as neighbor_number
    from {{ neighborhoods }}
),

cells as (
    select
        item_number,
        neighbor_number,
        unnest(others) as other_number,
        generate_subscripts(others, 1) as place
    from members
    where
        neighbor_number between {{ batch.first }} and {{ batch.last }}
        and neighbor_number % {{ parts }} = {{ part }}
),

counts as (
    select {{ pair_number("item_number", "other_number", SPAN) }} as pair, count
    from {{ pairs }}
    where item_number % {{ parts }} = {{ part }}
),

-- Sorting each short list is far quicker than an ordered aggregate.
gathered as (
    select
        cells.item_number,
        cells.neighbor_number,
        list({{ pair_number("cells.place", "coalesce(counts.count, 0)", SPAN) }}) as placed
    from cells
    left join counts
        on {{ pair_number("cells.neighbor_number", "cells.other_number", SPAN) }} = counts.pair
    group by cells.item_number, cells.neighbor_number
)

select
    item_number,
    neighbor_number,
    [cast(cell & {{ SPAN - 1 }} as integer) for cell in list_sort(placed)] as counts
from gathered
{% else %}
select 0 as item_number, 0 as neighbor_number, [0] as counts
where false
{% endif %}
