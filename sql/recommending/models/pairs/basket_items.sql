-- One row per basket, with the numbers of its items.
select list(items.item_number) as item_numbers
from {{ profiles }} as profiles
inner join {{ items }} as items
    on profiles.scenario = items.scenario and profiles.item_key = items.item_key
group by profiles.scenario, profiles.user_key
