-- One row per item that was thinned in the baskets of earlier releases: the share that stayed.
{% from "hiding/macros.sql" import mined_item %}
with withheld as (
    select {{ mined_item("item_id", has_ratings) }} as item_id, count(*) as lines from {{ edits }}
    group by all
),

released as (
    select item_id, count(*) filter (where is_released) as lines from {{ holdings }}
    group by item_id
)

select released.item_id, released.lines / (released.lines + withheld.lines) as share
from released
inner join withheld on released.item_id = withheld.item_id
