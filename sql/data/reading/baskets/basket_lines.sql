-- One row per basket and item in it, as often as the source has them.
{% from "macros/cell_values.sql" import attribute_in, is_present, purchase_sign %}
{% from "macros/cells.sql" import id_in, id_of, list_in, owner_of, texts_of %}
{% from "macros/times.sql" import time_in %}
with {% if shape.layout == "wide" %}
names as (select {{ shape.item_columns | map(attribute="label") | list }} as robustsql_items),

{% endif %}
entries as (
    select
        {% if shape.group %}
        {{ id_in(shape.group) }} as group_id,
        {% endif %}
        {{ owner_of(shape) }} as basket_id,
        {% if shape.quantity or shape.rating %}
        {{ purchase_sign(shape) }} as sign,
        {% endif %}
        {% if shape.time %}
        cast({{ time_in(shape.time) }} as double) as bought_at,
        {% endif %}
        {% if shape.layout == "long" %}
        {{ id_in(shape.item) }} as item_id
        {% elif shape.layout == "attributes" %}
        [{% for column in shape.item_columns %}{{ attribute_in(column) }}, {% endfor %}] as ids
        {% elif shape.layout == "baskets" %}
        list_transform(
            {{ list_in(shape.item) }}, lambda cell: {{ id_of("cell", shape.item) }}
        ) as ids
        {% else %}
        list_transform(
            {{ texts_of(shape.item_columns) }},
            lambda cell, place: case
                {% set name = "list_extract(robustsql_items, place)" %}
                when {{ is_present("cell", name) }} then {{ name }}
            end
        ) as ids
        {% endif %}
    from {{ rows }}
    {% if shape.layout == "wide" %}
    cross join names
    {% endif %}
),

{% if shape.layout == "long" %}
lines as (select * from entries)
{% else %}
-- An empty cell in a list is only padding, but a list with no item at all is reported.
unpadded as (
    select * replace (coalesce(list_filter(ids, lambda id: id is not null), []) as ids)
    from entries
),

lines as (
    select * exclude (ids), unnest(list_resize(ids, greatest(len(ids), 1))) as item_id
    from unpadded
)
{% endif %}

select
    {{ "group_id," if shape.group else "" }}
    {{ "bought_at," if shape.time else "" }}
    {{ "sign," if shape.quantity or shape.rating else "" }}
    basket_id,
    item_id
from lines
