-- One row per attack and target: how many accounts and ratings were added.
select
    injected.attack,
    items.item_id as target_id,
    count(distinct injected.user_key) as profiles,
    count(*) as ratings
from {{ injected }} as injected
inner join {{ items }} as items on injected.target_key = items.item_key
group by injected.attack, items.item_id
