-- One row per rating of a user to predict for, with how far it is above its item's mean.
--
-- An item that no training user rated has no number, and counts only towards the user's mean.
select
    profiles.scenario,
    profiles.user_key,
    profiles.item_key,
    items.peer_number,
    profiles.points / {{ unit }} as rating,
    profiles.points / {{ unit }} - items.mean_rating as deviation,
    sum(profiles.points) over profile / {{ unit }} as profile_total,
    count(*) over profile as profile_size
from {{ profiles }} as profiles
left join {{ items }} as items
    on profiles.scenario = items.scenario and profiles.item_key = items.item_key
window profile as (partition by profiles.scenario, profiles.user_key)
