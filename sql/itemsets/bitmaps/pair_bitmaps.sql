-- One row per needed pair and chunk: a bit for each basket of one block that holds the pair.
--
-- Each head (a pair's rarer item) numbers just its own baskets, so bitmaps are short and dense.
{% from "macros/bits.sql" import bit, chunks_of %}
{% from "macros/pairs.sql" import packed %}
with lines as not materialized (
    select
        cast(rowid as uinteger) % {{ stop - start }} as basket_key,
        unnest(ranks) as item_rank
    from {{ basket_ranks }}
    where rowid >= {{ start }} and rowid < {{ stop }}
),

needed_heads as (select distinct head_rank from {{ pairs }}),

needed_partners as (select distinct item_rank from {{ pairs }}),

heads as (
    select
        lines.basket_key,
        lines.item_rank as head_rank,
        cast(row_number() over (partition by lines.item_rank) - 1 as uinteger) as position
    from lines
    inner join needed_heads on lines.item_rank = needed_heads.head_rank
),

partners as (
    select lines.basket_key, lines.item_rank
    from lines
    inner join needed_partners on lines.item_rank = needed_partners.item_rank
),

listed as (
    select heads.head_rank, heads.position, partners.item_rank
    from heads
    inner join partners
        on heads.basket_key = partners.basket_key and heads.head_rank < partners.item_rank
),

single_words as (
    select
        pairs.itemset_key,
        listed.position // 63 as word_in_block,
        bit_or({{ bit("(listed.position % 63)") }}) as word
    from listed
    inner join {{ pairs }} as pairs
        on {{ packed("listed.head_rank", "listed.item_rank", items) }} = pairs.pair
    group by all
),

placed_words as (
    select itemset_key, {{ start // 63 }} + word_in_block as word_number, word from single_words
)

{{ chunks_of("placed_words", words) }}
