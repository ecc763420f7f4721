-- One row per row of the source that may be written, with its place there.
--
-- Without its times, a reader could not tell which of a user's ratings of an item is the latest.
{% from "macros/cell_values.sql" import rating_in %}
{% from "macros/cells.sql" import id_in, owner_of %}
{% from "macros/times.sql" import time_in %}
with chosen as (
    select * from {{ rows }}
    {% if only_lines %}
    where
        {{ owner_of(shape) }} is not null
        {% if shape.layout == "long" %}
        and {{ id_in(shape.item) }} is not null
        {% endif %}
    {% endif %}
    {% if only_latest %}
    qualify rank() over (
        partition by {{ owner_of(shape) }}, {{ id_in(shape.item) }}
        order by
            {{ rating_in(shape.rating, shape.not_rated) }} is null,
            {{ time_in(shape.time) }} desc nulls last
    ) = 1
    {% endif %}
)

select * {% if left_out %}exclude ({{ left_out | join(", ") }}){% endif %} from chosen
