-- One row per basket line whose item is frequent among the baskets that hold the required items.
--
-- No other item can be in a wanted itemset, so the search leaves them out.
{% set scenario = "lines.scenario" if baskets.scenarios else "0" %}
with
{% for items in required %}
holders_{{ loop.index }} as (
    select lines.* from {{ baskets.lines }} as lines
    semi join {{ items }} as items on lines.item_id = items.item_id
),

{% endfor %}
viable as (
    select {{ scenario }} as scenario, lines.item_id, count(*) as count
    from {{ baskets.lines }} as lines
    {% for items in required %}
    semi join holders_{{ loop.index }}
        on lines.basket_id = holders_{{ loop.index }}.basket_id
        {% if baskets.scenarios %}
        and lines.scenario = holders_{{ loop.index }}.scenario
        {% endif %}
    {% endfor %}
    group by all
),

frequent as (
    select viable.scenario, viable.item_id
    from viable
    inner join {{ item_counts }} as item_counts
        on viable.scenario = item_counts.scenario and viable.item_id = item_counts.item_id
    where viable.count >= item_counts.min_count
)

select lines.*
from {{ baskets.lines }} as lines
semi join frequent on lines.item_id = frequent.item_id and {{ scenario }} = frequent.scenario
