-- One row per deletion that a pass made.
with picks as (
    {% for picks in rounds %}
    select deletion from {{ picks }}
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
)

select deletions.basket_id, deletions.item_id, 'delete' as action
from {{ deletions }} as deletions
semi join picks on deletions.deletion = picks.deletion
