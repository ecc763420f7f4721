-- One row per batch of items whose distinct pairs stay within the budget.
with listed as (
    select item_number, cast(sum(length) as bigint) as pairs
    from (
        select len(item_numbers) as length, unnest(item_numbers) as item_number from {{ baskets }}
    ) as lines
    group by item_number
),

bounds as (
    select
        items.item_number,
        listed.pairs,
        min(items.item_number) over (partition by items.scenario) as first_other,
        max(items.item_number) over (partition by items.scenario) as last_other
    from {{ items }} as items
    inner join listed on items.item_number = listed.item_number
),

running as (
    select
        *,
        sum(least(pairs, last_other - first_other + 1)) over (order by item_number) as pairs_so_far
    from bounds
)

select
    min(item_number) as first_number,
    max(item_number) as last_number,
    min(first_other) as first_other,
    max(last_other) as last_other,
    cast(sum(pairs) as bigint) as listed_pairs
from running
group by pairs_so_far // {{ budget }}
order by first_number
