-- One row per user of a random sample of those who have a rating in a tested fold.
{% from "macros/random.sql" import random_order %}
with tested as (
    select distinct user_key from {{ split }}
    where fold <= {{ last_fold }}
)

select user_key, count(*) over () as population
from tested
order by {{ random_order(seed, "sample", ["user_key"]) }}, user_key
limit {{ most }}
