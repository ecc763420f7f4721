-- One row per line of the source, which is release 0, or of an earlier release, with ids as text.
--
-- Only the source's lines have a `basket_id` and an `item_id`, by which they can be deleted.
{% from "hiding/macros.sql" import basket_text %}
select
    basket_id,
    item_id,
    {{ basket_text("basket_id", data.key_fields) }} as basket_text,
    cast(item_id as varchar) as item_text,
    {% for cell in data.columns.cells %}
    {{ cell.name }},
    {% endfor %}
    {% if data.unit %}
    points * {{ unit // data.unit }} as points,
    {% endif %}
    0 as release,
    false as has_own_ids
from {{ data.cells }}
{% for release in releases %}
union all
select
    null as basket_id,
    null as item_id,
    basket_text,
    item_text,
    {% for cell in data.columns.cells %}
    {{ cell.name }},
    {% endfor %}
    {% if data.unit %}
    points * {{ unit // release.unit }} as points,
    {% endif %}
    release,
    {{ release.has_own_ids }} as has_own_ids
from {{ earlier }}
where release = {{ loop.index }}
{% endfor %}
