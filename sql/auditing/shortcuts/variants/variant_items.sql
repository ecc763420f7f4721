-- One row per scenario and item that anyone holds, with its counts as a fit would have them.
{% from "recommending/models/pairs/macros.sql" import min_count %}
with real_counts as (
    select item_key, count(*) as holders, sum(weight) as count from {{ real_lines }}
    group by item_key
),

holdings as (
    select families.scenario, real_counts.*
    from real_counts
    cross join {{ families }} as families
    union all
    select scenario, item_key, count(*) as holders, sum(weight) as count from {{ fake_lines }}
    group by scenario, item_key
),

sizes as (
    select
        families.scenario,
        families.parent,
        families.first_number,
        {{ real_users }} + count(fakes.user_key) as baskets
    from {{ families }} as families
    left join {{ fake_users }} as fakes on families.scenario = fakes.scenario
    group by families.scenario, families.parent, families.first_number
)

select
    sizes.scenario,
    sizes.parent,
    holdings.item_key,
    cast(sizes.first_number + holdings.item_key as integer) as item_number,
    cast(sum(holdings.count) as bigint) as count,
    cast(sum(holdings.holders) as double) / sizes.baskets as share,
    sizes.baskets,
    {{ min_count("sizes.baskets", support) }} as min_count
from holdings
inner join sizes on holdings.scenario = sizes.scenario
group by sizes.scenario, sizes.parent, sizes.first_number, sizes.baskets, holdings.item_key
