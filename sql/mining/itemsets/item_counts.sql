-- One row per item: how many baskets hold it, and how many must for it to be frequent.
{% from "macros/exact.sql" import least_count %}
with counts as (
    {% if baskets.listed %}
    select 0 as scenario, item_id, count from {{ baskets.listed.item_counts }}
    {% else %}
    select
        {{ "scenario" if baskets.scenarios else "0 as scenario" }},
        item_id,
        count(*) as count
    from {{ baskets.lines }}
    group by all
    {% endif %}
),

sizes as (
    {% if baskets.scenarios %}
    select scenario, baskets from {{ baskets.scenarios }}
    {% else %}
    select 0 as scenario, cast({{ baskets.count }} as bigint) as baskets
    {% endif %}
)

select
    counts.scenario,
    counts.item_id,
    counts.count,
    sizes.baskets,
    greatest({{ support.count }}, {{ least_count("sizes.baskets", support.share) }}) as min_count
from counts
inner join sizes on counts.scenario = sizes.scenario
