-- One row per line that could be deleted. `lot` breaks ties: a draw, so that the edits do not
-- gather among the first baskets.
{% from "macros/ids.sql" import id_order %}
{% from "macros/random.sql" import random_order %}
with deletable as (select unnest(consequent) as item_id from {{ secrets }}),

numbered as (
    select
        lines.basket_id,
        lines.item_id,
        cast(dense_rank() over (order by {{ id_order("lines.basket_id") }}) as integer) as basket,
        cast(row_number() over (
            order by {{ id_order("lines.basket_id") }}, cast(lines.item_id as varchar)
        ) as integer) as deletion
    from {{ lines }} as lines
    semi join deletable on lines.item_id = deletable.item_id
)

select *, {{ random_order(seed, "deletion", ["deletion"]) }} as lot from numbered
