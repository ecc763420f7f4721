-- One row per frequent item, with its count and one small number to join it by.
{% from "recommending/models/pairs/macros.sql" import min_count %}
with sizes as (
    select
        scenario,
        count(*) as baskets,
        {{ min_count("count(*)", support) }} as min_count
    from (select distinct scenario, user_key from {{ profiles }}) as users
    group by scenario
),

counts as (
    select scenario, item_key, count(*) as count
    from {{ profiles }}
    group by scenario, item_key
)

select
    counts.scenario,
    counts.item_key,
    cast(row_number() over (order by counts.scenario, counts.item_key) as integer) as item_number,
    counts.count,
    sizes.baskets,
    sizes.min_count
from counts
inner join sizes on counts.scenario = sizes.scenario
where counts.count >= sizes.min_count
