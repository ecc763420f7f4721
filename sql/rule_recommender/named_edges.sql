-- One row per edge of the Frequent Itemset Graph, with its tokens by name.
{% from "macros/tokens.sql" import is_like, item_of, token_name %}
with members as (
    select distinct node, token
    from (select node, unnest(antecedent) as token from {{ edges }}) as listed
),

tokens as (
    select token from members
    union
    select token from {{ edges }}
),

names as (
    select
        tokens.token,
        {% if is_baskets %}
        items.item_id as name,
        items.label
        {% else %}
        {{ token_name("items.item_id", is_like("tokens.token")) }} as name,
        {{ token_name("items.label", is_like("tokens.token")) }} as label
        {% endif %}
    from tokens
    inner join {{ items }} as items on {{ item_of("tokens.token") }} = items.item_key
),

antecedents as (
    select
        members.node,
        list(names.name order by names.token) as antecedent,
        string_agg(names.label, ', ' order by names.token) as label
    from members
    inner join names on members.token = names.token
    group by members.node
)

select
    edges.node,
    edges.token,
    coalesce(left_side.label, 'anyone') || ' => ' || names.label as label,
    coalesce(left_side.antecedent, []) as antecedent,
    names.name as consequent,
    edges.count,
    edges.support,
    edges.confidence,
    edges.lift
from {{ edges }} as edges
inner join names on edges.token = names.token
left join antecedents as left_side on edges.node = left_side.node
