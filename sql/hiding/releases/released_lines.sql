-- One row per line of the source that an earlier release has.
with earlier as (
    select basket_text, item_text from {{ earlier }}
    where list_contains(cast({{ releases }} as integer[]), release)
)

select source.basket_id, source.item_id
from {{ source }} as source
semi join earlier
    on source.basket_text = earlier.basket_text and source.item_text = earlier.item_text
