-- One row per row of the source that may be written, with its place there.
--
-- Without the other columns, a reader would take a quantity of 0 for a purchase, and could not tell
-- which of a user's ratings of an item is the latest.
{% from "macros/cell_values.sql" import is_bought, rating_in %}
{% from "macros/cells.sql" import id_in, owner_of %}
{% from "macros/times.sql" import time_in %}
with chosen as (
    select * from {{ rows }}
    where
        {{ is_bought(shape) }}
        {% if only_lines %}
        and {{ owner_of(shape) }} is not null
        {% endif %}
        {% if only_lines and shape.layout == "long" %}
        and {{ id_in(shape.item) }} is not null
        {% endif %}
){% if only_latest %},

timed as (
    select
        *,
        {{ rating_in(shape.rating, shape.not_rated) }} is null as robustsql_is_unrated,
        {{ time_in(shape.time) }} as robustsql_time
    from chosen
),

latest as (
    select * exclude (robustsql_is_unrated, robustsql_time)
    from timed
    qualify rank() over (
        partition by {{ owner_of(shape) }}, {{ id_in(shape.item) }}
        order by robustsql_is_unrated asc, robustsql_time desc nulls last
    ) = 1
){% endif %}


select * {% if left_out %}exclude ({{ left_out | join(", ") }}){% endif %}

from {{ "latest" if only_latest else "chosen" }}
