-- One row per needed pair and chunk: a bit for each of its head's baskets that holds the pair.
--
-- Each head numbers just its own baskets, so bitmaps are short and dense. All bits of a chunk
-- have one weight, a power of two: a basket that stands for five has a bit of weight 1 and of 4.
-- A basket's pairs are read from its mask if the baskets are long, and else from its items.
{% from "macros/bits.sql" import bit, chunks_of %}
{% from "macros/pairs.sql" import packed %}
{% from "mining/itemsets/bitmaps/macros.sql" import partner_words %}
with powers as (select unnest({{ powers }}) as weight),

numbered as (
    select
        heads.*,
        powers.weight,
        row_number() over (partition by heads.head_rank, powers.weight order by heads.basket_key)
        - 1 as position
    from {{ head_baskets }} as heads
    cross join powers
    where heads.baskets & powers.weight != 0
),

placed as (
    select *, position // 63 as word_number, {{ bit("(position % 63)") }} as basket_bit
    from numbered
),

{% if by_masks %}
pair_words as (
    select {{ partner_words(masks) }} head_rank, itemset_key from {{ pairs }}
),

held as (
    select pair_words.itemset_key, placed.weight, placed.word_number, placed.basket_bit
    from placed
    inner join pair_words on placed.head_rank = pair_words.head_rank
    where
        {% for word in range(masks.words) %}
        (placed.mask_{{ word }} & pair_words.word_{{ word }}) {{ "|" if not loop.last else "!= 0" }}
        {% endfor %}
),
{% else %}
listed as (
    select placed.*, unnest(baskets.ranks) as item_rank
    from {{ basket_ranks }} as baskets
    inner join placed on baskets.rowid = placed.basket_key
),

held as (
    select pairs.itemset_key, listed.weight, listed.word_number, listed.basket_bit
    from listed
    inner join {{ pairs }} as pairs
        on {{ packed("listed.head_rank", "listed.item_rank", items) }} = pairs.pair
    where listed.head_rank < listed.item_rank
),
{% endif %}

single_words as (
    select itemset_key, weight, word_number, bit_or(basket_bit) as word from held
    group by all
)

{{ chunks_of("single_words", words, "integer") }}
