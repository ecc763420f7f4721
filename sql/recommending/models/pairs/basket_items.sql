-- One row per basket, with the numbers of its items in ascending order, and how often it counts.
{% from "recommending/models/pairs/macros.sql" import basket_weight %}
select
    list_sort(list(cast(items.item_number as uinteger))) as item_numbers,
    {{ basket_weight(weighting) }} as weight
from {{ profiles }} as profiles
inner join {{ items }} as items
    on profiles.scenario = items.scenario and profiles.item_key = items.item_key
group by profiles.scenario, profiles.user_key
