-- One row per line of the source that a deletion from one reader's baskets stands for.
with chosen as (
    select distinct lines.basket_id, lines.item_id, lines.basket_size
    from {{ open_lines }} as lines
    semi join {{ deletions }} as deletions
        on lines.read_basket = deletions.basket_id and lines.read_item = deletions.item_id
    where not lines.is_released
)

select basket_id, item_id, 'delete' as action
from chosen
{% if not may_empty %}
qualify row_number() over (partition by basket_id order by cast(item_id as varchar)) < basket_size
{% endif %}
