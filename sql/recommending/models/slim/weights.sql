-- One row per item and neighbor with a positive weight: what holding it adds to the item's score.
{% from "recommending/models/slim/macros.sql" import in_grains, is_positive %}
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
    {{ in_grains("weights.weight") }} as weight
from weights
inner join {{ items }} as items on weights.item_number = items.item_number
inner join {{ items }} as neighbors on weights.neighbor_number = neighbors.item_number
where {{ is_positive("weights.weight") }}
{% else %}
select 0 as scenario, 0 as item_key, 0 as neighbor_key, cast(0 as double) as weight
where false
{% endif %}
