-- One row per frequent item and chunk of baskets: a bit for each basket that holds the item.
{% from "engine/macros.sql" import place_type with context %}
{% from "macros/bits.sql" import bit, chunks_of %}
with numbered as (
    select
        ranks,
        {{ "row_number() over (partition by scenario) - 1" if has_scenarios else "rowid" }}
            as position
    from {{ basket_ranks }}
),

lines as (
    select
        position // 63 as word_number,
        {{ bit("(position % 63)") }} as basket_bit,
        unnest(ranks) as item_rank
    from numbered
),

single_words as (
    select
        items.item_code as itemset_key,
        1 as weight,
        lines.word_number,
        bit_or(lines.basket_bit) as word
    from lines
    inner join {{ items }} as items on lines.item_rank = items.item_rank
    group by items.item_code, lines.word_number
)

{{ chunks_of("single_words", words, place_type()) }}
