-- One row per basket with two or more frequent items: their ranks, from those of all items.
{% from "engine/macros.sql" import row_ids with context %}
{% set infrequent = ranked.item_ranks.rows - items.rows %}
with frequent as (
    select list_filter(ranks, lambda rank: rank >= {{ infrequent }}) as ranks
    from {{ ranked.lists }}
)

select
    {{ row_ids() }}
    0 as scenario,
    [rank - {{ infrequent }} for rank in ranks] as ranks
from frequent
where len(ranks) > 1
