-- One row per frequent item, as an extension of the empty itemset.
{% from "macros/bits.sql" import bit, bits_above %}
select
    item_code as itemset_key,
    cast(0 as bigint) as parent_key,
    item_code,
    {{ bit("item_rank") }} as item_bit,
    {{ bits_above("item_bit") }} as later_bits,
    baskets as parent_count,
    cast(0 as bigint) as implied
from {{ items }}
