-- One row per item and member of its neighborhood, with the baskets that the member shares with
-- each member up to itself: a row of the lower half of a symmetric matrix.
{% from "macros/pearson.sql" import pair_number %}
{# Above any number of an item or of baskets, so that two of them fit one BIGINT. #}
{% set SPAN = 2 ** 31 %}
{% if pairs %}
with members as (
    select
        item_number,
        members,
        unnest(members) as member_number,
        generate_subscripts(members, 1) as place
    from {{ neighborhoods }}
),

cells as (
    select
        {{ pair_number("item_number", "member_number", SPAN) }} as matrix_row,
        {{ pair_number("member_number", 0, SPAN) }} as first_pair,
        unnest(members[:place]) as other_number
    from members
    where
        member_number between {{ batch.first }} and {{ batch.last }}
        and member_number % {{ parts }} = {{ part }}
),

counts as (
    select {{ pair_number("item_number", "other_number", SPAN) }} as pair, count
    from {{ pairs }}
    where other_number <= item_number and item_number % {{ parts }} = {{ part }}
),

-- Sorting each short list is far quicker than an ordered aggregate.
gathered as (
    select
        cells.matrix_row,
        list({{ pair_number("cells.other_number", "coalesce(counts.count, 0)", SPAN) }}) as placed
    from cells
    left join counts on cells.first_pair + cells.other_number = counts.pair
    group by cells.matrix_row
)

select
    cast(matrix_row // {{ SPAN }} as integer) as item_number,
    cast(matrix_row % {{ SPAN }} as integer) as member_number,
    [cast(cell & {{ SPAN - 1 }} as integer) for cell in list_sort(placed)] as counts
from gathered
{% else %}
select 0 as item_number, 0 as member_number, [0] as counts
where false
{% endif %}
