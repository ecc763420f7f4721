-- One row per batch of items whose distinct pairs stay within the budget.
--
-- A scenario is cut up only if it is over the budget alone. One that is dense enough to be counted
-- into arrays needs no hash table, and so has a larger budget. Light ones share a batch.
with listed as (
    select cast(item_number as integer) as item_number, cast(sum(length) as bigint) as pairs
    from (
        select len(item_numbers) as length, unnest(item_numbers) as item_number from {{ baskets }}
    ) as lines
    group by all
),

bounds as (
    select
        items.scenario,
        items.item_number,
        listed.pairs,
        min(items.item_number) over (partition by items.scenario) as first_other,
        max(items.item_number) over (partition by items.scenario) as last_other
    from {{ items }} as items
    inner join listed on items.item_number = listed.item_number
),

sized as (
    select
        *,
        least(pairs, others) as most_pairs,
        sum(least(pairs, others)) over (partition by scenario) <= {{ whole_budget }}
        and others * others <= {{ slots_per_pair }} * sum(pairs) over (partition by scenario)
            as stays_whole
    from (select *, cast(last_other - first_other + 1 as bigint) as others from bounds) as spans
),

running as (
    select
        *,
        case
            when stays_whole then 0
            else sum(most_pairs) over (partition by scenario order by item_number) // {{ budget }}
        end as part
    from sized
),

parts as (
    select
        min(item_number) as first_number,
        max(item_number) as last_number,
        min(first_other) as first_other,
        max(last_other) as last_other,
        sum(pairs) as listed_pairs
    from running
    group by scenario, part
),

-- A heavy part moves the total past a multiple on its own, so no two of them meet.
shares as (
    select *, sum(listed_pairs) over (order by first_number) // {{ shared_budget }} as share
    from parts
)

select
    min(first_number) as first_number,
    max(last_number) as last_number,
    min(first_other) as first_other,
    max(last_other) as last_other,
    cast(sum(listed_pairs) as bigint) as listed_pairs
from shares
group by share, listed_pairs >= {{ shared_budget }}
order by first_number
