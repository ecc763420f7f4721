-- One row per profile and item that an edge offers it: best like less best dislike strength.
{% from "macros/scores.sql" import rounded %}
{% from "macros/tokens.sql" import is_like, item_of %}
with best as (
    select
        nodes.scenario,
        nodes.user_key,
        nodes.cut,
        {{ item_of("edges.token") }} as item_key,
        max(case when {{ is_like("edges.token") }} then edges.strength else 0 end) as liking,
        max(case when {{ is_like("edges.token") }} then 0 else edges.strength end) as disliking
    from {{ nodes }} as nodes
    inner join {{ edges }} as edges on nodes.node = edges.node
    group by all
)

select scenario, user_key, cut, item_key, {{ rounded("liking - disliking") }} as score
from best
