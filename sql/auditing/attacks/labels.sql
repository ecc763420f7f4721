-- One row per account: whether it is fake, and if so its attack and its target.
{% from "macros/random.sql" import random_order %}
with aims as (select distinct user_key, attack, target_key from {{ injected }})

select accounts.user_id, accounts.is_fake, aims.attack, items.item_id as target_id
from {{ accounts }} as accounts
left join aims on accounts.user_key = aims.user_key
left join {{ items }} as items on aims.target_key = items.item_key
order by {{ random_order(seed, "label", ["accounts.user_key"]) }}, accounts.user_key
