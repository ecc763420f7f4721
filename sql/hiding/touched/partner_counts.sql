-- One row per partner of several items and no anchor: how many of all the baskets hold it.
--
-- Its items' bitmaps are intersected, the rarest first, and a word that runs empty is dropped.
with wanted as (
    select distinct on (itemset_key)
        itemset_key,
        {% for place in range(1, longest + 1) %}
        ranks[{{ place }}] as rank_{{ place }},
        {% endfor %}
        size
    from {{ partners }}
    where size > 1 and not holds_anchor
    order by itemset_key
),

words_1 as (
    select wanted.*, bitmaps.word_number, bitmaps.word
    from {{ bitmaps }} as bitmaps
    inner join wanted on bitmaps.item_rank = wanted.rank_1
),

{% for place in range(2, longest + 1) %}
words_{{ place }} as (
    select so_far.* replace (so_far.word & coalesce(bitmaps.word, -1) as word)
    from words_{{ place - 1 }} as so_far
    left join {{ bitmaps }} as bitmaps
        on so_far.rank_{{ place }} = bitmaps.item_rank and so_far.word_number = bitmaps.word_number
    where so_far.size < {{ place }} or (so_far.word & bitmaps.word) != 0
),

{% endfor %}
counts as (
    select itemset_key, cast(sum(bit_count(word)) as bigint) as count
    from words_{{ longest }}
    group by itemset_key
)

select itemset_key, count from counts
