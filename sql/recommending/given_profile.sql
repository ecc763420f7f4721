-- One row per item of the profile that was given on the spot. No user has the key 0.
select
    0 as scenario,
    0 as user_key,
    items.item_key,
    cast(list_extract({{ points }}, chosen.position) as bigint) as points
from {{ chosen }} as chosen
inner join {{ items }} as items on chosen.item_id = items.item_id
