-- Whether another crowd seems made by a generator too.
select count(*) > 0 as has_others
from {{ odds }}
where
    is_member
    and crowd_key in (select crowd_key from {{ crowds }} where is_attack)
    and user_key not in (select user_key from {{ members }})
