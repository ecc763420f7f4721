-- One row per basket with two or more frequent items: their ranks.
{% from "engine/macros.sql" import row_ids with context %}
select
    {{ row_ids() }}
    {{ "lines.scenario" if baskets.scenarios else "0 as scenario" }},
    list(items.item_rank) as ranks
from {{ baskets.lines }} as lines
inner join {{ items }} as items
    on lines.item_id = items.item_id
    {% if baskets.scenarios %}
    and lines.scenario = items.scenario
    {% endif %}
{% if batches > 1 %}
where hash(lines.basket_id) % {{ batches }} = {{ batch }}
{% endif %}
group by {{ "lines.scenario, " if baskets.scenarios else "" }}lines.basket_id
having count(*) > 1
