-- One row per line that an earlier release may have deleted, and that this one leaves out too.
{% from "hiding/macros.sql" import mined_item %}
with deletable as (
    select unnest(cast({{ hidden_before }} as varchar[])) as item
    {% for links, secrets in namings %}
    union all
    select cast({{ mined_item("links.item_id", has_ratings) }} as varchar) as item
    from {{ links }} as links
    semi join (select unnest(consequent) as item_id from {{ secrets }}) as named
        on {{ mined_item("links.read_item", has_ratings) }} = named.item_id
    {% endfor %}
)

select absent.basket_id, absent.item_id, 'delete' as action
from {{ absent }} as absent
semi join deletable
    on cast({{ mined_item("absent.item_id", has_ratings) }} as varchar) = deletable.item
