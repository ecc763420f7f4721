-- How many items a reader finds under each way to tidy their names.
{% from "hiding/macros.sql" import spelled %}
with names as (select distinct {{ column }} as name from {{ lines }})

select
    {% for spelling in spellings %}
    count(distinct {{ spelled("cast(name as varchar)", spelling) }})
        as items_{{ loop.index }}{{ "," if not loop.last else "" }}
    {% endfor %}
from names
