-- One row per line of an earlier release, with its ids as text.
{% from "hiding/macros.sql" import basket_text %}
select
    {{ release }} as release,
    {{ basket_text("basket_id", data.key_fields) }} as basket_text,
    {% for cell in data.columns.cells %}
    {{ cell.name }},
    {% endfor %}
    {{ "cast(points as bigint) as points," if data.unit else "" }}
    cast(item_id as varchar) as item_text
from {{ data.cells }}
where {{ release > 0 }}
