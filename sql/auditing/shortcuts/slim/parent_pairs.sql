-- One row per parent scenario and two items that share a basket, by their keys.
{% if pairs %}
select own.scenario, own.item_key, other.item_key as other_key, pairs.count
from {{ pairs }} as pairs
inner join {{ items }} as own on pairs.item_number = own.item_number
inner join {{ items }} as other on pairs.other_number = other.item_number
{% else %}
select 0 as scenario, 0 as item_key, 0 as other_key, 0 as count
where false
{% endif %}
