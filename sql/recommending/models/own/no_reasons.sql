-- No rows: the user's own recommender gives scores, and no evidence for them.
select scenario, user_key, item_key, 1 as position, cast(null as varchar) as reason
from {{ wanted }}
where false
