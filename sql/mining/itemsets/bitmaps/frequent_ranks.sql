-- One row per basket with two or more frequent items: their ranks, from the numbers of all items.
{% from "engine/macros.sql" import row_ids with context %}
{% from "mining/itemsets/macros.sql" import by_number %}
with all_ranks as (
    {{ by_number(listed, items, "items.item_rank", -1) }}
),

-- Without the unnest, DuckDB would make each list twice: once more to filter by its length.
frequent as (
    select
        unnest([
            list_filter(list_select(all_ranks.by_number, baskets.numbers), lambda rank: rank >= 0)
        ]) as ranks
    from {{ listed.lists }} as baskets
    cross join all_ranks
    where len(baskets.numbers) > 1
)

select
    {{ row_ids() }}
    0 as scenario,
    ranks
from frequent
where len(ranks) > 1
