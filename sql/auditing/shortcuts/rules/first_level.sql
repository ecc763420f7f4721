-- One row per scenario and frequent token, with the fakes who hold it.
with holders as (
    select
        items.scenario,
        items.item_id,
        bitstring_agg(cast(lines.basket_id - {{ last_real_key }} as bigint), 0, {{ most_profiles }})
            as fake_users
    from {{ items }} as items
    inner join {{ batch }} as batch on items.scenario = batch.scenario
    inner join {{ fake_lines }} as lines
        on batch.group_key = lines.scenario and items.item_id = lines.item_id
    where lines.basket_id <= batch.last_key
    group by items.scenario, items.item_id
)

select
    items.scenario,
    nodes.node,
    items.item_code as itemset_key,
    items.item_code as last_code,
    items.count,
    items.baskets,
    items.min_count,
    coalesce(holders.fake_users, bitstring('0', {{ most_profiles }} + 1)) as fake_users
from {{ items }} as items
inner join {{ nodes }} as nodes on items.item_id = nodes.token
left join holders on items.scenario = holders.scenario and items.item_id = holders.item_id
