-- One row per way to write an id. Where two ids share a spelling, the lower priority wins.
with ids as (select distinct {{ id }} as id from {{ table }})

select id, cast(id as varchar) as spelling, 1 as priority from ids
union all
-- A number with a zero fraction is the whole number too. Text is only ever itself.
select id, regexp_replace(cast(id as varchar), '\.0+$', '') as spelling, 2 as priority
from ids
where typeof(id) != 'VARCHAR' and contains(cast(id as varchar), '.')
{% if names %}
union all
select ids.id, names.name as spelling, 3 as priority
from ids
inner join {{ names }} as names on ids.id = names.item_id
{% endif %}
