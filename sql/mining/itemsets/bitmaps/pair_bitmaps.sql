-- One row per needed pair and chunk: a bit for each basket of one block that holds the pair.
--
-- Each head (a pair's rarer item) numbers just its own baskets, so bitmaps are short and dense.
-- A basket with a single partner can hold no candidate, so it is left out.
-- DuckDB takes the block at `start`, which fits its cache. Without one, all are taken together.
{% from "engine/macros.sql" import place_type with context %}
{% from "macros/bits.sql" import bit, chunks_of %}
{% from "macros/pairs.sql" import packed %}
with lines as not materialized (
    {% if start is none %}
    select rowid as basket_key, unnest(ranks) as item_rank from {{ basket_ranks }}
    {% else %}
    select cast(rowid as uinteger) % {{ block_size }} as basket_key, unnest(ranks) as item_rank
    from {{ basket_ranks }}
    where rowid >= {{ start }} and rowid < {{ start + block_size }}
    {% endif %}
),

needed_heads as (select distinct head_rank from {{ pairs }}),

needed_partners as (select distinct item_rank from {{ pairs }}),

-- A list numbers its members in half the time that a window takes.
holders as (
    select needed_heads.head_rank, list(lines.basket_key) as basket_keys
    from lines
    inner join needed_heads on lines.item_rank = needed_heads.head_rank
    group by
        {{ "lines.basket_key // %d," % block_size if start is none else "" }}
        needed_heads.head_rank
),

positions as (
    select head_rank, basket_keys, unnest(range(len(basket_keys))) as position from holders
),

heads as (
    select
        head_rank,
        list_extract(basket_keys, position + 1) as basket_key,
        {{ "basket_key // %d * %d +" % (block_size, block_size // 63) if start is none else "" }}
        cast(position as uinteger) // 63 as word_in_block,
        {{ bit("(cast(position as uinteger) % 63)") }} as basket_bit
    from positions
),

partners as (
    select lines.basket_key, list(lines.item_rank) as ranks
    from lines
    inner join needed_partners on lines.item_rank = needed_partners.item_rank
    group by lines.basket_key
    having count(*) > 1
),

listed as (
    select
        heads.head_rank,
        heads.word_in_block,
        heads.basket_bit,
        unnest(partners.ranks) as item_rank
    from heads
    inner join partners on heads.basket_key = partners.basket_key
),

single_words as (
    select pairs.itemset_key, listed.word_in_block, bit_or(listed.basket_bit) as word
    from listed
    inner join {{ pairs }} as pairs
        on {{ packed("listed.head_rank", "listed.item_rank", items) }} = pairs.pair
    where listed.head_rank < listed.item_rank
    group by all
),

placed_words as (
    select itemset_key, {{ (start or 0) // 63 }} + word_in_block as word_number, word
    from single_words
)

{{ chunks_of("placed_words", words, place_type()) }}
