-- One row per scenario and item that is not held just as in the parent. The others have the same
-- counts there, alone and with each other.
with inherited_lines as (select * from {{ fake_lines }} where scenario = parent),

inherited_items as (
    select families.scenario, items.item_key, items.count, items.baskets
    from {{ items }} as items
    inner join {{ families }} as families on items.scenario = families.parent
)

select lines.scenario, lines.item_key
from {{ fake_lines }} as lines
anti join inherited_lines as inherited
    on lines.parent = inherited.scenario
    and lines.user_key = inherited.user_key
    and lines.item_key = inherited.item_key
    and lines.weight = inherited.weight
union
-- With no new holder, an item has lost one just if its count differs.
select inherited.scenario, inherited.item_key
from inherited_items as inherited
anti join {{ items }} as items
    on inherited.scenario = items.scenario
    and inherited.item_key = items.item_key
    and inherited.count = items.count
    and inherited.baskets = items.baskets
