-- One row per target and test user, with the probe: the user's profile without that target.
--
-- Where the user has not rated the target, the probe is the profile itself, under its own key.
select
    audience.*,
    case
        when own.item_key is null then audience.user_key
        else {{ last_key }} + cast(
            row_number() over (order by own.item_key nulls last, audience.user_key) as integer
        )
    end as probe_key,
    own.item_key as removed_key
from {{ audience }} as audience
left join {{ test_ratings }} as own
    on audience.user_key = own.user_key and audience.target_key = own.item_key
