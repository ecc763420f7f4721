-- One row per itemset size: the candidates whose support was counted, and the frequent itemsets.
with counted (size, candidates) as (
    values
    {% for level in levels %}
    ({{ loop.index }}, {{ level }}){{ "," if not loop.last else "" }}
    {% endfor %}
),

found as (
    select size, count(*) as itemsets from {{ itemsets }}
    group by size
)

select
    coalesce(counted.size, found.size) as size,
    coalesce(counted.candidates, 0) as candidates,
    coalesce(found.itemsets, 0) as itemsets
from counted
full join found on counted.size = found.size
order by size
