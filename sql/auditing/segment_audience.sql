-- One row per target and test user in its segment.
--
-- They rate the most items of the segment highly: the first `least` do, and all who tie with them.
{% from "auditing/attacks/macros.sql" import is_high, keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

likes as (
    select segment.target_key, ratings.user_key, count(*) as liked
    from {{ selected }} as segment
    inner join {{ test_ratings }} as ratings on segment.item_key = ratings.item_key
    where {{ is_high("ratings.points", scale) }}
    group by segment.target_key, ratings.user_key
)

select targets.target_key, test_users.user_key
from targets
cross join {{ test_users }} as test_users
left join likes on targets.target_key = likes.target_key and test_users.user_key = likes.user_key
qualify
    rank() over (partition by targets.target_key order by likes.liked desc nulls last)
    <= {{ least }}
    -- Users who like none of it count only where nobody likes any.
    and (likes.liked > 0 or count(likes.liked) over (partition by targets.target_key) = 0)
