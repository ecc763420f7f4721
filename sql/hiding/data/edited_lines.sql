-- One row per basket and item in it, after the edits.
select lines.*
from {{ lines }} as lines
anti join {{ edits }} as edits
    on lines.basket_id = edits.basket_id and lines.item_id = edits.item_id
{% if has_inserts %}
union all
select basket_id, item_id from {{ edits }}
where action = 'insert'
{% endif %}
