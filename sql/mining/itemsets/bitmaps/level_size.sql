-- The next level's candidates before pruning, and the most items that one parent implies.
with families as (
    select count(*) as siblings, count(*) filter (where is_implied) as implied_items
    from {{ level }}
    group by parent_key
)

select
    coalesce(sum(siblings * (siblings - 1) // 2), 0) as candidates,
    coalesce(max(implied_items), 0) as implied_items
from families
