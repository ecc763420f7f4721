select
    count(distinct profile) as profiles,
    min(printf('profile %s rates item %s %s', user_id, item_id, fault)) as first_fault
from {{ supplied }}
