-- One row per rating, with its fold. Ratings are shuffled, and dealt out in turn.
{% from "macros/random.sql" import random_order %}
with shuffled as (
    select
        *,
        row_number() over (
            order by {{ random_order(seed, "fold", ["user_key", "item_key"]) }}, user_key, item_key
        ) as place
    from {{ ratings }}
)

select cast((place - 1) % {{ folds }} + 1 as integer) as fold, user_key, item_key, points
from shuffled
