-- One row per reading: a profile, and one of its cuts between likes and dislikes.
--
-- Each has a bit in a word, so that a node of several tokens is checked against many at once.
{% from "macros/bits.sql" import bit %}
{% set WORD_BITS = 63 %}
with numbered as (
    select
        scenario,
        user_key,
        cut,
        cast(row_number() over (order by scenario, user_key, cut) as integer) as reading,
        row_number() over (partition by scenario order by user_key, cut) - 1 as place
    from {{ cuts }}
    group by scenario, user_key, cut
)

select
    scenario,
    user_key,
    cut,
    reading,
    cast(place // {{ WORD_BITS }} as integer) as word,
    {{ bit("cast(place % " ~ WORD_BITS ~ " as integer)") }} as own_bit
from numbered
