-- One row per frequent item. Keys follow the ids, and ranks put the rarest item first.
--
-- An itemset's key is the xor of its items' codes, so a subset's key is one xor away.
{% from "macros/bits.sql" import bit %}
{% from "macros/random.sql" import random_bits %}
with numbered as (
    select
        *,
        cast(row_number() over (order by scenario, item_id) as integer) as item_key,
        cast(row_number() over (order by scenario, count, item_id) - 1 as integer) as item_rank
    from {{ item_counts }}
    where count >= min_count
)

select
    *,
    case
        when count(*) over () <= 63 then {{ bit("(item_key - 1)") }}
        else {{ random_bits(0, "item code", ["item_key"]) }}
    end as item_code
from numbered
