-- One row per user, with a segment drawn at random.
{% from "macros/random.sql" import integer_below %}
select
    scenario,
    user_key,
    user_number,
    cast(1 + {{ integer_below(segments, seed, "first segment", ["user_key"]) }} as integer)
        as segment
from {{ users }}
