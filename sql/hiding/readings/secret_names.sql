-- One row per item of a secret and name under which a reader mines it.
{% from "hiding/macros.sql" import mined_item, spelled %}
with named as (select unnest({{ items }}) as item)

select distinct
    named.item,
    {{ mined_item(spelled(column, spelling), has_ratings) }} as name
from {{ every_line }} as lines
inner join named on {{ mined_item("lines.item_text", has_ratings) }} = named.item
where {{ spelled(column, spelling) }} is not null
