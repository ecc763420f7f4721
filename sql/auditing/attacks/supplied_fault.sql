select min(printf('profile %s %s', user_id, fault)) as first_fault
from {{ supplied }}
where fault is not null
