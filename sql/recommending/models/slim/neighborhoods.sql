-- One row per item, with its own number and those of its nearest items, in ascending order.
-- Another item needs a similarity of `bar` to be among them.
{% from "macros/pearson.sql" import closeness, greatest_few, peer_number_in, weight_in %}
{% from "recommending/models/slim/macros.sql" import discounts, similarity %}
{# A rare item has too few baskets to weigh many neighbors by, and its equations cost as much as a
   best-seller's. So it gets a quarter of them, or 16, and an item in one basket of 16 gets all. #}
{% set FEWEST, RARE_PART, GROWTH = 16, 0.25, 3 %}
{% if pairs %}
with discounts as (
    {{ discounts(items) }}
),

similarities as (
    select
        pairs.item_number,
        pairs.other_number,
        {{ similarity("pairs.count", "own", "other", damping) }} as weight
    from {{ pairs }} as pairs
    inner join discounts as own on pairs.item_number = own.item_number
    inner join discounts as other on pairs.other_number = other.item_number
    where pairs.item_number != pairs.other_number
),

heaps as (
    select
        item_number,
        {{ greatest_few(closeness("weight", "other_number"), heap_size) }} as closest
    from similarities
    group by item_number
),

sized as (
    select
        heaps.*,
        cast(least(
            {{ size }},
            greatest(
                {{ FEWEST }},
                ceil({{ size }} * ({{ RARE_PART }} + {{ GROWTH }} * sqrt(items.share)))
            )
        ) as integer) as size
    from heaps
    inner join {{ items }} as items on heaps.item_number = items.item_number
)

select
    item_number,
    list_sort(list_append([{{ peer_number_in("one") }} for one in closest[:size]], item_number))
        as members,
    coalesce({{ weight_in("closest[size]") }}, 0) as bar
from sized
{% else %}
select 0 as item_number, [0] as members, cast(0 as bigint) as bar
where false
{% endif %}
