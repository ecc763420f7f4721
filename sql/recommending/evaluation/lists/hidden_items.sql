-- One row per fold, tested user and item that was hidden when the user's list was made.
select hidden.scenario as fold, users.user_id, items.item_id, hidden.is_like
from {{ hidden }} as hidden
inner join {{ users }} as users on hidden.user_key = users.user_key
inner join {{ items }} as items on hidden.item_key = items.item_key
