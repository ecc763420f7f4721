-- One row per deletion and watched itemset that it would take out of a basket.
--
-- An itemset is looked for only in the baskets that hold its rarest item. There, its other items
-- are checked by one word of bits for the commonest items, and by a list for the few others.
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
    select *, case when place < 63 then {{ bit("place") }} else 0 end as item_bit from ranked
),

shapes as (
    select
        members.itemset,
        max(coded.place) as rarest,
        bit_or(coded.item_bit) as bits,
        list_sort(list(coded.place) filter (where coded.item_bit = 0))[:-2] as rare_items
    from members
    inner join coded on members.item_id = coded.item_id
    group by members.itemset
),

deletable as (select itemset, unnest(deletable_items) as item_id from {{ itemsets }}),

sought as (
    select shapes.*, coded.place
    from deletable
    inner join shapes on deletable.itemset = shapes.itemset
    inner join coded on deletable.item_id = coded.item_id
),

contents as (
    select
        lines.basket_id,
        bit_or(coded.item_bit) as bits,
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
        contents.places,
        unnest(contents.places) as rarest
    from contents
    inner join {{ deletions }} as deletions on contents.basket_id = deletions.basket_id
    inner join coded on deletions.item_id = coded.item_id
)

select offered.deletion, offered.basket, sought.itemset
from offered
inner join sought on offered.rarest = sought.rarest and offered.place = sought.place
where
    case
        when offered.bits & sought.bits != sought.bits then false
        when len(sought.rare_items) > 0 then list_has_all(offered.places, sought.rare_items)
        else true
    end
