-- One row per frequent item, as an extension of the empty itemset.
{% from "macros/bits.sql" import bit, bits_above, word_type %}
select
    item_code as itemset_key,
    cast(0 as {{ word_type(items.rows) }}) as parent_key,
    item_code,
    {{ bit("item_rank", items.rows) }} as item_bit,
    {{ bits_above("item_bit") }} as later_bits,
    baskets as parent_count,
    cast(0 as {{ word_type(items.rows) }}) as implied
from {{ items }}
