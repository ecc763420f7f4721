-- Whether a column's values are names of the items: there are at least half as many of them as
-- items, and most rows that repeat a value are of the item that usually has it.
--
-- A category or a quantity has too few values, a price or a time too many items to a value, and a
-- line's number repeats no value.
{% from "macros/cells.sql" import as_text, id_in %}
with pairs as (
    select
        {{ as_text(candidate.name, candidate) }} as spelling,
        {{ id_in(item) }} as item_id,
        count(*) as copies
    from {{ rows }}
    group by all
),

spellings as (
    select max(copies) - 1 as usual_repeats, sum(copies) - 1 as repeats
    from pairs
    where spelling != ''
    group by spelling
)

select
    count(*) > 1
    and 2 * count(*) >= (select count(distinct item_id) from pairs)
    and 2 * sum(usual_repeats) > sum(repeats) as names_items
from spellings
