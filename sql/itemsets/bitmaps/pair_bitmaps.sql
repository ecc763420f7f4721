-- One row per pair that a candidate needs and chunk: a bit for each basket that holds the pair.
--
-- Each head (a pair's rarer item) numbers just its own baskets, so bitmaps are short and dense.
{% from "macros/bits.sql" import chunk_of, words_of %}
with needed as (
    select parent_key as itemset_key from {{ candidates }}
    union
    select sibling_key as itemset_key from {{ candidates }}
),

pairs as (
    select level.itemset_key, level.head_rank, level.item_rank
    from {{ level }} as level
    semi join needed on level.itemset_key = needed.itemset_key
),

lines as (
    select rowid as basket_key, unnest(ranks) as item_rank from {{ basket_ranks }}
),

heads as (
    select
        lines.basket_key,
        lines.item_rank as head_rank,
        cast(row_number() over (partition by lines.item_rank) - 1 as integer) as position
    from lines
    semi join pairs on lines.item_rank = pairs.head_rank
),

partners as (
    select lines.basket_key, lines.item_rank
    from lines
    semi join pairs on lines.item_rank = pairs.item_rank
),

single_words as (
    select
        pairs.itemset_key,
        {{ chunk_of("heads.position", words) }} as chunk,
        {{ words_of("heads.position", words) }}
    from heads
    inner join partners on heads.basket_key = partners.basket_key
    inner join pairs on heads.head_rank = pairs.head_rank and partners.item_rank = pairs.item_rank
    where heads.head_rank < partners.item_rank
    group by all
)

select * from single_words
