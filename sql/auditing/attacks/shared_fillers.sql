-- One row per target, fake profile and filler. Every target has the same, but a spare item takes
-- the place of one that its profiles hold anyway. Only one item is new to a target in that way.
{% from "auditing/attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

taken as (
    select target_key, target_key as item_key from targets
    {% if selected %}
    union all
    select target_key, item_key from {{ selected }}
    {% endif %}
)

select
    targets.target_key,
    drawn.profile,
    case when taken.item_key is null then drawn.item_key else {{ spare }} end as item_key
from {{ drawn }} as drawn
cross join targets
left join taken on targets.target_key = taken.target_key and drawn.item_key = taken.item_key
