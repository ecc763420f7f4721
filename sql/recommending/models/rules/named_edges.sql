-- One row per edge of the Frequent Itemset Graph, with its tokens by name.
{% from "macros/tokens.sql" import is_like, item_of, token_name %}
{% set verdict = is_like("tokens.token") %}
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
        {{ "items.item_id" if is_baskets else token_name("items.item_id", verdict) }} as name,
        {{ "items.label" if is_baskets else token_name("items.label", verdict) }} as label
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
    coalesce(antecedents.label, 'anyone') || ' => ' || names.label as label,
    coalesce(antecedents.antecedent, []) as antecedent,
    names.name as consequent,
    edges.count,
    edges.support,
    edges.confidence,
    edges.lift,
    edges.strength
from {{ edges }} as edges
inner join names on edges.token = names.token
left join antecedents on edges.node = antecedents.node
