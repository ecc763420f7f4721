-- Whether every line is complete and stands once.
with unsure as (
    select list_sort(ranks) as ranks from {{ baskets }}
    where bits < len(ranks)
),

neighbours as (
    select unnest(ranks[1:-2]) as item_rank, unnest(ranks[2:]) as next_rank from unsure
)

select
    (select sum(len(ranks)) from {{ baskets }}) = {{ lines.rows }}
    and (select count(*) from neighbours where item_rank = next_rank) = 0 as is_clean
