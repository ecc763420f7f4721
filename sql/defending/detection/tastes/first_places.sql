-- One row per rating of an item that has another rater, with a random place for that item.
--
-- A band holds items of about one popularity: there are two bands to each doubling of the raters.
{% from "defending/detection/tastes/macros.sql" import per_direction, place_unit %}
{% from "macros/random.sql" import integer_below %}
{% set side = "(2 * " ~ integer_below(2, 0, "first place", ["item_key", "#"]) ~ " - 1)" %}
with items as materialized (
    select
        item_key,
        count(*) as raters,
        cast(floor(round(2 * log2(count(*)), 9)) as integer) as band,
        {{ per_direction(
            "cast(" ~ side ~ " * " ~ place_unit() ~ " as double) as place_#", directions
        ) }}
    from {{ ratings }}
    group by item_key
    having count(*) > 1
)

select ratings.user_key, items.*
from {{ ratings }} as ratings
inner join items on ratings.item_key = items.item_key
