-- One row per labelled user who has ratings.
select distinct users.user_key, given.label as is_fake
from {{ given }} as given
inner join {{ users }} as users on given.user_id = cast(users.user_id as varchar)
