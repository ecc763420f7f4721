-- One row per line of the source that the earlier releases lack, in a basket that they cover.
--
-- An emptied basket leaves no row. So one that holds only deletable items counts as covered if any
-- of its neighbours by id was released. Shorter ids go first, as numbers do.
{% from "hiding/macros.sql" import basket_text %}
with baskets as (
    select
        lines.basket_id,
        {{ basket_text("lines.basket_id", data.key_fields) }} as basket_text,
        count(released.item_id) > 0 as is_released,
        count(deletable.item_id) = count(*) as could_empty
    from {{ data.lines }} as lines
    left join {{ released }} as released
        on lines.basket_id = released.basket_id and lines.item_id = released.item_id
    left join {{ deletable }} as deletable on lines.item_id = deletable.item_id
    group by lines.basket_id
),

placed as (
    select
        *,
        count(if(could_empty, null, 1)) over (
            order by length(cast(basket_text as varchar)), basket_text
        ) as place
    from baskets
),

surrounded as (
    select
        *,
        bool_or(is_released) over (
            order by place range between {{ neighbours }} preceding and {{ neighbours }} following
        ) as has_released_neighbour
    from placed
),

covered as (
    select basket_id from surrounded
    where is_released or (could_empty and has_released_neighbour)
)

select lines.basket_id, lines.item_id
from {{ data.lines }} as lines
semi join covered on lines.basket_id = covered.basket_id
anti join {{ released }} as released
    on lines.basket_id = released.basket_id and lines.item_id = released.item_id
