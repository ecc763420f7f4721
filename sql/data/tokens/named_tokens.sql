-- One row per rating, as an item such as "like 50" in its user's basket.
{% from "macros/tokens.sql" import is_like, item_of, token_name %}
select tokens.basket_id, {{ token_name("items.item_id", is_like("tokens.item_id")) }} as item_id
from {{ tokens }} as tokens
inner join {{ items }} as items on {{ item_of("tokens.item_id") }} = items.item_key
