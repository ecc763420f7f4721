-- One row per rating, with the fold of its user. Users are shuffled, and dealt out in turn.
{% from "macros/random.sql" import random_order %}
with shuffled as (
    select
        user_key,
        row_number() over (order by {{ random_order(seed, "fold", ["user_key"]) }}, user_key)
            as place
    from {{ users }}
)

select
    cast((shuffled.place - 1) % {{ folds }} + 1 as integer) as fold,
    ratings.user_key,
    ratings.item_key,
    ratings.points
from {{ ratings }} as ratings
inner join shuffled on ratings.user_key = shuffled.user_key
