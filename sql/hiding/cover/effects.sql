-- One row per deletion and watched itemset that it would take out of a basket.
--
-- An itemset is looked for only in the baskets that hold its rarest item. There, its other items
-- are checked by one word of bits for the commonest items. The few others share the bits of a
-- second word, their marks, so a list confirms them.
{% from "macros/bits.sql" import bit %}
with members as (select itemset, unnest(items) as item_id from {{ itemsets }}),

ranked as (
    select
        items.item_id,
        cast(row_number() over (order by items.item_rank desc) as integer) as place
    from {{ items }} as items
    semi join members on items.item_id = members.item_id
),

coded as (
    select
        *,
        case when place < 63 then {{ bit("place") }} else 0 end as item_bit,
        case when place < 63 then 0 else {{ bit("1 + place % 62") }} end as mark
    from ranked
),

shapes as (
    select
        members.itemset,
        max(coded.place) as rarest,
        bit_or(coded.item_bit) as bits,
        bit_or(coded.mark) as marks,
        list_sort(list(coded.place) filter (where coded.item_bit = 0))[:-2] as rare_items
    from members
    inner join coded on members.item_id = coded.item_id
    group by members.itemset
),

deletable as (select itemset, unnest(deletable_items) as item_id from {{ itemsets }}),

sought as (
    select shapes.*, coded.place, coalesce(len(shapes.rare_items), 0) = 0 as is_certain
    from deletable
    inner join shapes on deletable.itemset = shapes.itemset
    inner join coded on deletable.item_id = coded.item_id
),

contents as (
    select
        lines.basket_id,
        bit_or(coded.item_bit) as bits,
        bit_or(coded.mark) as marks,
        list(coded.place) as places
    from {{ lines }} as lines
    inner join coded on lines.item_id = coded.item_id
    semi join {{ deletions }} as deletions on lines.basket_id = deletions.basket_id
    group by lines.basket_id
),

offered as (
    select
        deletions.deletion,
        deletions.basket,
        coded.place,
        contents.bits,
        contents.marks,
        unnest(contents.places) as rarest
    from contents
    inner join {{ deletions }} as deletions on contents.basket_id = deletions.basket_id
    inner join coded on deletions.item_id = coded.item_id
),

likely as (
    select offered.deletion, offered.basket, sought.itemset, sought.is_certain
    from offered
    inner join sought on offered.rarest = sought.rarest and offered.place = sought.place
    where (sought.bits & ~offered.bits) | (sought.marks & ~offered.marks) = 0
)

select deletion, basket, itemset from likely
where is_certain
union all
select likely.deletion, likely.basket, likely.itemset
from likely
inner join {{ deletions }} as deletions on likely.deletion = deletions.deletion
inner join contents on deletions.basket_id = contents.basket_id
inner join shapes on likely.itemset = shapes.itemset
where not likely.is_certain and list_has_all(contents.places, shapes.rare_items)
