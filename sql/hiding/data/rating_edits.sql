-- One row per rating that was deleted. A basket is a user.
{% from "macros/tokens.sql" import token_name %}
select edits.basket_id, items.item_id, edits.action
from {{ edits }} as edits
inner join {{ items }} as items on edits.item_id = {{ token_name("items.item_id", "true") }}
order by edits.basket_id, items.item_id
