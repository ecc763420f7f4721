-- One row per frequent item. Keys follow the ids, and ranks put the rarest item first.
--
-- An itemset's key is the xor of its items' codes, so a subset's key is one xor away. A code
-- is a bit of its own where the items fit a word, and random bits otherwise.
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
    {% if bits %}
    {{ bit("(item_key - 1)", bits) }} as item_code
    {% else %}
    {{ random_bits(0, "item code", ["item_key"]) }} as item_code
    {% endif %}
from numbered
