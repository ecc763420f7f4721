-- One row per rating of a made-up profile that holds just the tokens of one node of the graph.
--
-- A token more can only add dislike edges to the best like edge, so if any profile is recommended
-- an item, one of these is. Item 0 does not exist: its low rating keeps the mean below the likes.
{% from "macros/tokens.sql" import is_like, item_of %}
with nodes as (
    select
        scenario,
        cast(row_number() over (order by node) as integer) as user_key,
        antecedent
    from {{ edges }}
    where {{ is_like("token") }}
    group by scenario, node, antecedent
),

members as (
    select scenario, user_key, unnest(antecedent) as token from nodes
)

select
    scenario,
    user_key,
    {{ item_of("token") }} as item_key,
    cast({{ is_like("token") }} as bigint) as points
from members
union all
select scenario, user_key, 0 as item_key, 0 as points from nodes
