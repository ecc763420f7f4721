-- One row per recommendation and piece of evidence for it, the strongest at position 1.
select
    users.user_id,
    items.item_id,
    reasons.* exclude (scenario, user_key, item_key)
from {{ reasons }} as reasons
inner join {{ items }} as items on reasons.item_key = items.item_key
left join {{ users }} as users on reasons.user_key = users.user_key
