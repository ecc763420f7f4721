-- One row per probe, unrated item and real neighbor, where position 1 is the most similar.
{% from "macros/pearson.sql" import vote %}
with weighted as (
    select
        user_key as probe_key,
        item_key,
        cast(position as integer) as position,
        cast(similarity * 1e12 as bigint) as weight,
        deviation
    from {{ neighbors }}
)

select probe_key, item_key, position, weight, {{ vote("weight", "deviation", scale) }} as vote
from weighted
-- So that a range of probes is read without the rest.
order by probe_key
