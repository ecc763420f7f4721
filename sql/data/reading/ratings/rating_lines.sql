-- One row per rating in the source. Rows with a null go once they are reported.
{% from "macros/cell_values.sql" import rating_in, rating_in_text %}
{% from "macros/cells.sql" import id_in, owner_of, texts_of %}
{% from "macros/times.sql" import time_in %}
{% if shape.layout == "long" %}
select
    {{ owner_of(shape) }} as user_id,
    {{ id_in(shape.item) }} as item_id,
    {{ rating_in(shape.rating, shape.not_rated) }} as rating,
    cast({{ time_in(shape.time) if shape.time else "null" }} as double) as rated_at
from {{ rows }}
{% else %}
with cells as (
    select
        {{ owner_of(shape) }} as user_id,
        unnest({{ shape.item_columns | map(attribute="label") | list }}) as item_id,
        unnest({{ texts_of(shape.item_columns) }}) as cell
    from {{ rows }}
),

rated as (
    select user_id, item_id, {{ rating_in_text("cell", "item_id", shape.not_rated) }} as rating
    from cells
    where cell is not null
)

select *, cast(null as double) as rated_at from rated where rating is not null
{% endif %}
