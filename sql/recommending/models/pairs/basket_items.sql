-- One row per basket, with the numbers of its items in ascending order, and how often it counts.
select
    list_sort(list(cast(items.item_number as uinteger))) as item_numbers,
    {% if weighting %}
    -- A whole number, so that sums are exact, in the type that is quickest to add.
    cast(least(
        {{ weighting.whole }},
        ({{ weighting.whole * weighting.usual_length - 1 }} + count(*)) // count(*)
    ) as double) as weight
    {% else %}
    1 as weight
    {% endif %}
from {{ profiles }} as profiles
inner join {{ items }} as items
    on profiles.scenario = items.scenario and profiles.item_key = items.item_key
group by profiles.scenario, profiles.user_key
