-- One row per pair that a candidate needs and chunk: a bit for each basket that holds the pair.
{% from "macros/bits.sql" import bit, chunks_of %}
{% from "macros/pairs.sql" import packed %}
with needed as (
    select parent_key as itemset_key from {{ candidates }}
    union
    select sibling_key as itemset_key from {{ candidates }}
),

pairs as (
    select
        level.itemset_key,
        level.head_rank,
        level.item_rank,
        {{ packed("level.head_rank", "level.item_rank", items) }} as pair
    from {{ level }} as level
    semi join needed on level.itemset_key = needed.itemset_key
),

needed_partners as (
    select list(items.item_rank in (select item_rank from pairs) order by items.item_rank) as flags
    from {{ items }} as items
),

partners as (
    select
        cast(baskets.rowid as integer) as basket_key,
        list_filter(baskets.ranks, lambda rank: needed_partners.flags[rank + 1]) as ranks
    from {{ basket_ranks }} as baskets
    cross join needed_partners
),

listed as (
    select heads.head_rank, heads.position, unnest(partners.ranks) as item_rank
    from {{ heads }} as heads
    semi join pairs on heads.head_rank = pairs.head_rank
    inner join partners on heads.basket_key = partners.basket_key
),

single_words as (
    select
        pairs.itemset_key,
        listed.position // 63 as word_number,
        bit_or({{ bit("(listed.position % 63)") }}) as word
    from listed
    inner join pairs on {{ packed("listed.head_rank", "listed.item_rank", items) }} = pairs.pair
    where listed.head_rank < listed.item_rank
    group by all
)

{{ chunks_of("single_words", words) }}
