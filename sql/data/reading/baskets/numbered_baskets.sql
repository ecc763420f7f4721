-- One row per basket: the numbers of its items, from the lines that are complete.
select
    {{ "lines.group_id," if is_grouped else "" }}
    lines.basket_id,
    list(items.item_number) as numbers
from {{ lines }} as lines
inner join {{ items }} as items on lines.item_id = items.item_id
where
    lines.basket_id is not null
    {{ "and lines.group_id is not null" if is_grouped else "" }}
    {% if batches > 1 %}
    and hash(lines.basket_id) % {{ batches }} = {{ batch }}
    {% endif %}
group by all
