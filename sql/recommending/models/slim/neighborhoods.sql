-- One row per item, with its own number and those of its nearest items, in ascending order.
{% from "macros/pearson.sql" import closeness, greatest_few, peer_number_in %}
{% if pairs %}
-- A cosine, but with three quarters of the discount on the neighbor's count: best-sellers go with
-- everything, and say little.
with discounts as (
    select
        item_number,
        sqrt(sqrt(count)) as as_item,
        sqrt(sqrt(count)) * sqrt(count) as as_neighbor
    from {{ items }}
),

similarities as (
    select
        pairs.item_number,
        pairs.other_number,
        cast(1e12 * pairs.count / (own.as_item * other.as_neighbor + {{ damping }}) as bigint)
            as weight
    from {{ pairs }} as pairs
    inner join discounts as own on pairs.item_number = own.item_number
    inner join discounts as other on pairs.other_number = other.item_number
    where pairs.item_number != pairs.other_number
),

nearest as (
    select item_number, {{ greatest_few(closeness("weight", "other_number"), size) }} as closest
    from similarities
    group by item_number
)

select
    item_number,
    list_sort(list_append([{{ peer_number_in("one") }} for one in closest], item_number)) as members
from nearest
{% else %}
select 0 as item_number, [0] as members
where false
{% endif %}
