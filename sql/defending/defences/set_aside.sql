-- One row per user whom the model did not learn from.
select user_id
from {{ users }}
where user_key not in (select user_key from {{ trusted }})
order by user_key
