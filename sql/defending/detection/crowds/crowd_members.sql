-- One row per user in the sharpest crowd that one generator made, or in one that is mostly the same
-- users: several seeds may have grown into it. The user is listed with the largest.
with members as (
    select odds.crowd_key, odds.user_key, odds.chance, crowds.members, crowds.expected_errors
    from {{ odds }} as odds
    inner join {{ crowds }} as crowds on odds.crowd_key = crowds.crowd_key
    where crowds.is_attack and odds.is_member
),

sharpest as (
    select user_key from members
    qualify rank() over (order by expected_errors / members, crowd_key) = 1
),

same_crowds as (
    select members.crowd_key
    from members
    left join sharpest on members.user_key = sharpest.user_key
    group by members.crowd_key
    having 2 * count(sharpest.user_key) > count(*)
)

select crowd_key, user_key, chance
from members
where crowd_key in (select crowd_key from same_crowds)
qualify row_number() over (partition by user_key order by members desc, crowd_key asc) = 1
