-- One row per basket and category in it. An item in "Action|Comedy" is in both.
with categories as (
    select item_id, trim(unnest(string_split(category, '|'))) as category from {{ names }}
)

select distinct lines.* exclude (item_id), categories.category as item_id
from {{ lines }} as lines
inner join categories on lines.item_id = categories.item_id
where categories.category != ''
