-- One row per rating. Those of the test users make up the only fold.
select
    case when user_key in (select user_key from {{ test_users }}) then 1 end as fold,
    user_key,
    item_key,
    points
from {{ ratings }}
