-- One row per rating that is hidden from a tested list. The lists are a random sample of those
-- that have a like to find.
{% from "macros/random.sql" import random_order %}
with lists as (
    select scenario, user_key
    from {{ candidates }}
    where is_like
    group by scenario, user_key
    order by {{ random_order(seed, "list", ["scenario", "user_key"]) }}, scenario, user_key
    limit {{ most }}
)

select candidates.*
from {{ candidates }} as candidates
semi join lists on candidates.scenario = lists.scenario and candidates.user_key = lists.user_key
