-- One row per reading and item that an edge offers it: best like less best dislike strength.
{% from "macros/scores.sql" import rounded %}
{% from "macros/tokens.sql" import is_like, item_of %}
{# Grouping by one number takes half as long as by its parts. #}
{% set ITEM_KEYS = 2 ** 31 %}
with edges as (
    select
        node,
        {{ item_of("token") }} as item_key,
        case when {{ is_like("token") }} then strength else 0 end as liking,
        case when {{ is_like("token") }} then 0 else strength end as disliking
    from {{ edges }}
),

nodes as (select node, cast(reading as bigint) * {{ ITEM_KEYS }} as first_offer from {{ nodes }}),

best as (
    select
        nodes.first_offer + edges.item_key as offer,
        max(edges.liking) as liking,
        max(edges.disliking) as disliking
    from nodes
    inner join edges on nodes.node = edges.node
    group by all
)

select
    readings.scenario,
    readings.user_key,
    readings.cut,
    cast(best.offer % {{ ITEM_KEYS }} as integer) as item_key,
    {{ rounded("best.liking - best.disliking") }} as score
from best
inner join {{ readings }} as readings on best.offer // {{ ITEM_KEYS }} = readings.reading
