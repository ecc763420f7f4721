-- One row per head and set of its partners that baskets hold: one such basket, and their number.
--
-- Each partner has a bit, so the AND of a basket's words with a head's is that set, and no pair
-- is listed. If the words run out, the rarest partners share the bits of the last. A basket that
-- meets its head there is not known well enough to be merged, so it stands alone.
{% from "mining/itemsets/bitmaps/macros.sql" import partner_words %}
{% set words = masks.words %}
with pair_words as (
    select {{ partner_words(masks) }} head_rank, item_rank from {{ pairs }}
),

partner_words as (select distinct * exclude (head_rank) from pair_words),

head_words as (
    select
        {% for word in range(words) %}
        bit_or(word_{{ word }}) as word_{{ word }},
        {% endfor %}
        head_rank
    from pair_words
    group by head_rank
),

lines as (
    select rowid as basket_key, unnest(ranks) as item_rank from {{ basket_ranks }}
    where len(ranks) > 2
),

basket_words as (
    select
        {% for word in range(words) %}
        bit_or(partner_words.word_{{ word }}) as word_{{ word }},
        {% endfor %}
        lines.basket_key
    from lines
    inner join partner_words on lines.item_rank = partner_words.item_rank
    group by lines.basket_key
    having count(*) > 1
),

heads as (
    select basket_words.*, unnest(baskets.ranks) as head_rank
    from {{ basket_ranks }} as baskets
    inner join basket_words on baskets.rowid = basket_words.basket_key
),

merged as (
    select
        heads.head_rank,
        {% for word in range(words) %}
        heads.word_{{ word }} & head_words.word_{{ word }} as mask_{{ word }},
        {% endfor %}
        {% if masks.shares_bits %}
        case when mask_{{ words - 1 }} != 0 then heads.basket_key end as lone_basket,
        {% endif %}
        min(heads.basket_key) as basket_key,
        count(*) as baskets
    from heads
    inner join head_words on heads.head_rank = head_words.head_rank
    group by all
)

-- A candidate needs two partners.
select {{ "*" if by_masks else "head_rank, basket_key, baskets" }}
from merged
where
    {% for word in range(words) %}
    cast(bit_count(mask_{{ word }}) as smallint) {{ "+" if not loop.last else "> 1" }}
    {% endfor %}
    {{ "or lone_basket is not null" if masks.shares_bits else "" }}
