-- One row per rating of a test user, with whether it is hidden. At least one always stays known.
{% from "macros/exact.sql" import least_count %}
{% from "macros/random.sql" import random_order %}
with shuffled as (
    select
        *,
        row_number() over (
            partition by scenario, user_key
            order by {{ random_order(seed, "hidden", ["user_key", "item_key"]) }}, item_key
        ) as place,
        count(*) over (partition by scenario, user_key) as ratings
    from {{ profiles }}
)

select *, place <= {{ least_count("ratings", test_share) }} and place < ratings as is_hidden
from shuffled
