-- One row per item, with its genre. A lower id is a more popular item.
{% from "macros/random.sql" import integer_below %}
select
    cast(item_id as integer) as item_id,
    1 + {{ integer_below(genres, seed, "genre", ["item_id"]) }} as genre
from range(1, {{ items }} + 1) as items (item_id)
