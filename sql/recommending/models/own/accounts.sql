-- One row per scenario that has profiles to score, and user of its training set or its profiles.
--
-- A fake account has no id, nor has a profile that was made on the spot.
with appearances as (
    select scenario, user_key, true as is_trained
    from {{ training }}
    where scenario in (select scenario from {{ profiles }})
    union all
    select scenario, user_key, false as is_trained
    from {{ profiles }}
),

accounts as (
    select scenario, user_key, bool_or(is_trained) as is_trained
    from appearances
    group by scenario, user_key
)

select accounts.*, users.user_id
from accounts
left join {{ users }} as users on accounts.user_key = users.user_key
