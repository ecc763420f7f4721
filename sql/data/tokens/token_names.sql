-- One row per like or dislike of an item, with the name to show for it.
{% from "macros/tokens.sql" import token_name %}
select
    {{ token_name("names.item_id", "verdicts.is_like") }} as item_id,
    {{ token_name("names.name", "verdicts.is_like") }} as name,
    names.category
from {{ names }} as names
cross join (values (true), (false)) as verdicts (is_like)
