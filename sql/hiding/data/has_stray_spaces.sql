-- Whether the file spells an item in two ways that were read as one.
{% from "macros/cells.sql" import id_in %}
with spellings as (select distinct {{ item.name }} from {{ rows }})

select count(distinct {{ id_in(item) }}) < count({{ id_in(item) }}) as has_stray_spaces
from spellings
