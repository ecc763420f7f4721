-- One row per item of the source that an earlier release may have deleted.
{% from "hiding/macros.sql" import mined_item %}
with
{% for _, secrets in namings %}
named_{{ loop.index }} as (select unnest(consequent) as item_id from {{ secrets }}),

{% endfor %}
hidden as (
    select unnest(cast({{ hidden_before }} as varchar[])) as item
    {% for links, _ in namings %}
    union all
    select cast({{ mined_item("links.item_id", has_ratings) }} as varchar) as item
    from {{ links }} as links
    semi join named_{{ loop.index }} as named
        on {{ mined_item("links.read_item", has_ratings) }} = named.item_id
    {% endfor %}
)

select distinct lines.item_id
from {{ lines }} as lines
semi join hidden on cast({{ mined_item("lines.item_id", has_ratings) }} as varchar) = hidden.item
