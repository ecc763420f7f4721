-- One row per rating of a user who was asked for.
select ratings.*
from {{ ratings }} as ratings
inner join {{ users }} as users on ratings.user_key = users.user_key
inner join {{ chosen }} as chosen on users.user_id = chosen.user_id
