-- One row per basket with two or more frequent items: their ranks.
{% from "engine/macros.sql" import row_ids with context %}
select
    {{ row_ids() }}
    {{ "lines.scenario" if has_scenarios else "0 as scenario" }},
    list(items.item_rank) as ranks
from {{ lines }} as lines
inner join {{ items }} as items
    on lines.item_id = items.item_id
    {% if has_scenarios %}
    and lines.scenario = items.scenario
    {% endif %}
{% if batches > 1 %}
where hash(lines.basket_id) % {{ batches }} = {{ batch }}
{% endif %}
group by {{ "lines.scenario, " if has_scenarios else "" }}lines.basket_id
having count(*) > 1
