-- One row per user in a crowd that one generator made, with the largest such crowd. Several seeds
-- may have grown into the same one.
select odds.crowd_key, odds.user_key, odds.chance
from {{ odds }} as odds
inner join {{ crowds }} as crowds on odds.crowd_key = crowds.crowd_key
where crowds.is_attack and odds.is_member
qualify row_number() over (
    partition by odds.user_key order by crowds.members desc, crowds.crowd_key asc
) = 1
