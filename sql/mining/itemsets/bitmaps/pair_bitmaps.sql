-- One row per needed pair and chunk: a bit for each of its head's baskets that holds the pair.
--
-- Each head numbers just its own baskets, so bitmaps are short and dense. All bits of a chunk
-- have one weight, a power of two: a basket that stands for five has a bit of weight 1 and of 4.
{% from "macros/bits.sql" import bit, chunks_of %}
{% from "macros/pairs.sql" import packed %}
with powers as (select unnest({{ powers }}) as weight),

numbered as (
    select
        heads.head_rank,
        heads.basket_key,
        powers.weight,
        row_number() over (partition by heads.head_rank, powers.weight order by heads.basket_key)
        - 1 as position
    from {{ head_baskets }} as heads
    cross join powers
    where heads.baskets & powers.weight != 0
),

listed as (
    select
        numbered.head_rank,
        numbered.weight,
        numbered.position // 63 as word_number,
        {{ bit("(numbered.position % 63)") }} as basket_bit,
        unnest(baskets.ranks) as item_rank
    from {{ basket_ranks }} as baskets
    inner join numbered on baskets.rowid = numbered.basket_key
),

single_words as (
    select pairs.itemset_key, listed.weight, listed.word_number, bit_or(listed.basket_bit) as word
    from listed
    inner join {{ pairs }} as pairs
        on {{ packed("listed.head_rank", "listed.item_rank", items) }} = pairs.pair
    where listed.head_rank < listed.item_rank
    group by all
)

{{ chunks_of("single_words", words, "integer") }}
