-- One row per itemset that a candidate needs and chunk: the bits that its parents share, if any.
with needed as (
    select parent_key as itemset_key from {{ next_candidates }}
    union
    select sibling_key as itemset_key from {{ next_candidates }}
),

shared as (
    select
        candidates.itemset_key,
        parent.weight,
        parent.chunk,
        {% for word in range(words) %}
        parent.word_{{ word }} & sibling.word_{{ word }}
            as word_{{ word }}{{ "," if not loop.last else "" }}
        {% endfor %}
    from {{ candidates }} as candidates
    semi join needed on candidates.itemset_key = needed.itemset_key
    inner join {{ bitmaps }} as parent on candidates.parent_key = parent.itemset_key
    inner join {{ bitmaps }} as sibling
        on candidates.sibling_key = sibling.itemset_key
        and parent.weight = sibling.weight and parent.chunk = sibling.chunk
)

select * from shared
where
    {% for word in range(words) %}
    word_{{ word }} != 0 {{ "or" if not loop.last else "" }}
    {% endfor %}
