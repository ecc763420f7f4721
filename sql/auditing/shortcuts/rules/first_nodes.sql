-- One row per token that is frequent in some scenario, with the real users who hold it.
--
-- Nodes are numbered with those of the fewest scenarios first, since a candidate is tried in each
-- scenario of its first parent.
with tokens as (
    select
        item_id as token,
        cast(row_number() over (order by count(*), max(count), item_id) as bigint) as node
    from {{ items }}
    group by item_id
),

holders as (
    select
        item_id as token,
        bitstring_agg(cast(basket_id as bigint), 0, {{ last_real_key }}) as real_users
    from {{ real_lines }}
    where item_id in (select token from tokens)
    group by item_id
)

select
    tokens.node,
    cast(0 as bigint) as parent,
    tokens.node as last_rank,
    tokens.token,
    [tokens.token] as items,
    coalesce(holders.real_users, bitstring('0', {{ last_real_key }} + 1)) as real_users
from tokens
left join holders on tokens.token = holders.token
