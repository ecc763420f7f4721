-- One row per rating, real or fake, in a random order.
{% from "macros/random.sql" import random_order %}
with mixed as (
    select user_key, item_key, points from {{ ratings }}
    union all
    select user_key, item_key, points from {{ injected }}
)

select accounts.user_id, items.item_id, mixed.points / {{ scale.unit }} as rating
from mixed
inner join {{ accounts }} as accounts on mixed.user_key = accounts.user_key
inner join {{ items }} as items on mixed.item_key = items.item_key
order by
    {{ random_order(seed, "row", ["mixed.user_key", "mixed.item_key"]) }},
    mixed.user_key,
    mixed.item_key
