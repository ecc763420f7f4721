-- One row per item and neighbor with a positive weight: what holding it adds to the item's score.
{# A weight is a whole number of these parts of 1, so that sums are exact in any order. #}
{% set GRAIN = 2 ** 40 %}
{# Below this, a weight cannot be told from the solver's error. #}
{% set LEAST_WEIGHT = "1e-9" %}
{% if solutions %}
with solutions as (
    {% for guesses in solutions %}
    select item_number, weights from {{ guesses }} where is_done
    {{ "union all" if not loop.last else "" }}
    {% endfor %}
),

weights as (
    select
        solutions.item_number,
        unnest(neighborhoods.members) as neighbor_number,
        unnest(solutions.weights) as weight
    from {{ neighborhoods }} as neighborhoods
    inner join solutions on neighborhoods.item_number = solutions.item_number
)

select
    items.scenario,
    items.item_key,
    neighbors.item_key as neighbor_key,
    round(weights.weight * {{ GRAIN }}) / {{ GRAIN }} as weight
from weights
inner join {{ items }} as items on weights.item_number = items.item_number
inner join {{ items }} as neighbors on weights.neighbor_number = neighbors.item_number
where weights.weight > {{ LEAST_WEIGHT }}
{% else %}
select 0 as scenario, 0 as item_key, 0 as neighbor_key, cast(0 as double) as weight
where false
{% endif %}
