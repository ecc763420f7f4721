-- The two items whose share of the rules' right sides is nearest to that of the paper's.
with shares as (
    select consequent, count(*) / sum(count(*)) over () as share from {{ rules }}
    group by consequent
)

select items.item_id
from {{ item_counts }} as items
left join shares on [items.item_id] = shares.consequent
order by abs(coalesce(shares.share, 0) - {{ share }}), items.item_id
limit 2
