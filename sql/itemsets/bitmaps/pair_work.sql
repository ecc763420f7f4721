-- What counting pairs would take: pairs to list, or pairs to intersect and their words.
with baskets as (
    select scenario, count(*) as baskets, sum(len(ranks) * (len(ranks) - 1) // 2) as listed_pairs
    from {{ basket_ranks }}
    group by scenario
),

items as (
    select scenario, count(*) * (count(*) - 1) // 2 as item_pairs
    from {{ items }}
    group by scenario
)

select
    coalesce(sum(baskets.listed_pairs), 0) as listed_pairs,
    coalesce(sum(items.item_pairs), 0) as item_pairs,
    coalesce(sum(items.item_pairs * (baskets.baskets // 63 + 1)), 0) as pair_words,
    coalesce(max(baskets.baskets), 0) as most_baskets
from baskets
inner join items on baskets.scenario = items.scenario
