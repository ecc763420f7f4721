-- One row per like or dislike of an item, with how it is shown.
{% from "macros/tokens.sql" import token, token_name %}
select
    {{ token("items.item_key", "verdicts.is_like") }} as item_id,
    {{ "items.item_id" if is_baskets else token_name("items.item_id", "verdicts.is_like") }}
        as label
from {{ items }} as items
cross join (values (true), (false)) as verdicts (is_like)
