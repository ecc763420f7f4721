-- One row per item: how many lines have it, and its rank, rarest first.
{% from "macros/bits.sql" import bit %}
with counts as (
    select item_id, count(*) as count from {{ lines }}
    where item_id is not null
    group by item_id
),

ranked as (
    select *, cast(row_number() over (order by count, item_id) - 1 as integer) as item_rank
    from counts
)

select *, {{ bit("(item_rank % " ~ word_bits ~ ")", word_bits) }} as item_bit
from ranked
