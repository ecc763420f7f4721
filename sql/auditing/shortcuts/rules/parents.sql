-- One row per itemset that is frequent in some scenario. No superset of it is frequent anywhere
-- with fewer real holders than `least_real_count`.
with bounds as (
    select node, count(*) as scenarios, min(min_count - bit_count(fake_users)) as least_real_count
    from {{ level }}
    group by node
)

select nodes.*, bounds.scenarios, bounds.least_real_count
from {{ nodes }} as nodes
inner join bounds on nodes.node = bounds.node
