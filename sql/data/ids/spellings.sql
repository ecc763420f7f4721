-- One row per way to write an id. Where two ids share a spelling, the lower priority wins.
with ids as (select distinct {{ id }} as id from {{ table }})

select id, cast(id as varchar) as spelling, 1 as priority from ids
union all
-- A whole number may be typed with a zero fraction or without, as a float or pandas writes it.
select id, regexp_replace(cast(id as varchar), '\.0+$', '') as spelling, 2 as priority
from ids
where regexp_full_match(cast(id as varchar), '-?[0-9]+\.0+')
union all
select id, cast(id as varchar) || '.0' as spelling, 2 as priority
from ids
where regexp_full_match(cast(id as varchar), '[0-9]+')
{% if names %}
union all
select ids.id, names.name as spelling, 3 as priority
from ids
inner join {{ names }} as names on ids.id = names.item_id
{% endif %}
