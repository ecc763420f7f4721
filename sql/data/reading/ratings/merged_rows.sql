-- One row per kind of source row that was dropped or merged: why, and how many there were.
select
    case
        when repeats.winners = 1 then 'replaced by a later rating'
        else 'averaged with another rating of the item'
    end as reason,
    users.user_id,
    items.item_id,
    repeats.copies - 1 as rows
from {{ repeats }} as repeats
inner join {{ ratings.users }} as users on repeats.user_key = users.user_key
inner join {{ ratings["items"] }} as items on repeats.item_key = items.item_key
