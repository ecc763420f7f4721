-- One row per anchor, basket that holds it, and other frequent item there, by its key.
--
-- Earlier anchors are left out, so that an itemset is found under its first anchor only.
with holders as (
    select anchors.scenario, lines.basket_id
    from {{ lines }} as lines
    inner join {{ anchors }} as anchors on lines.item_id = anchors.item_id
    where {{ has_room }}
),

ranked as (
    select items.item_id, items.item_key, coalesce(anchors.scenario, {{ anchors.rows }}) as turn
    from {{ items }} as items
    left join {{ anchors }} as anchors on items.item_key = anchors.item_key
)

select holders.scenario, lines.basket_id, ranked.item_key as item_id
from {{ lines }} as lines
inner join holders on lines.basket_id = holders.basket_id
inner join ranked on lines.item_id = ranked.item_id
where ranked.turn > holders.scenario
