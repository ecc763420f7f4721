-- One row per item of a basket that holds the hidden item, from the tree less the edits so far.
{% from "macros/ids.sql" import id_order %}
with endings as (
    select tree.path, unnest(tree.baskets) as basket_id
    from {{ pi_tree }} as tree
    where list_contains(tree.path, (select item_rank from {{ hidden }}))
),

steps as (select basket_id, unnest(path) as item_rank from endings),

lines as (
    select steps.basket_id, frequencies.item_id
    from steps
    inner join {{ frequency_list }} as frequencies on steps.item_rank = frequencies.item_rank
    anti join {{ edits }} as edits
        on steps.basket_id = edits.basket_id and frequencies.item_id = edits.item_id
),

baskets as (
    select
        basket_id,
        row_number() over (order by count(*), {{ id_order("basket_id") }}) as shortness
    from lines
    group by basket_id
)

select lines.basket_id, lines.item_id, baskets.shortness
from lines
inner join baskets on lines.basket_id = baskets.basket_id
