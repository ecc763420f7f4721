-- One row per bloc's target and user who likes it and enough of its segment.
--
-- A bloc takes in the real fans who happen to hold its segment. So it is left out where the signals
-- have already told nearly all of its members from real users.
with known_users as (
    select user_key from {{ attackers }}
    union
    select user_key from {{ crowd_members }}
)

select
    blocs.item_key,
    holdings.user_key,
    1 - blocs.expected_backers / blocs.backers as confidence
from {{ blocs }} as blocs
inner join {{ holdings }} as holdings on blocs.item_key = holdings.target_key
left join known_users on holdings.user_key = known_users.user_key
where blocs.is_attack and holdings.is_fan = 1 and holdings.held >= blocs.least_held
qualify
    count(known_users.user_key) over (partition by blocs.item_key)
    < blocs.backers * {{ most_known }}
