-- One row per item, with the text that shows it in a reason.
select
    items.item_key,
    items.item_id,
    {% if names %}
    coalesce(cast(names.name as varchar), cast(items.item_id as varchar)) as label
from {{ items }} as items
left join {{ names }} as names on items.item_id = names.item_id
{% else %}
    cast(items.item_id as varchar) as label
from {{ items }} as items
{% endif %}
