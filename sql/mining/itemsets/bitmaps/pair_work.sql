-- What counting pairs would take: pairs to list, or pairs to intersect and their words.
-- At a minimum count of 1, a whole basket is frequent.
with baskets as (
    select
        scenario,
        count(*) as baskets,
        max(len(ranks)) as longest,
        sum(len(ranks) * (len(ranks) - 1) // 2) as listed_pairs
    from {{ basket_ranks }}
    group by scenario
),

items as (
    select scenario, count(*) * (count(*) - 1) // 2 as item_pairs, min(min_count) as min_count
    from {{ items }}
    group by scenario
)

select
    coalesce(sum(baskets.listed_pairs), 0) as listed_pairs,
    coalesce(sum(items.item_pairs), 0) as item_pairs,
    coalesce(sum(items.item_pairs * (baskets.baskets // 63 + 1)), 0) as pair_words,
    coalesce(max(baskets.baskets), 0) as most_baskets,
    coalesce(max(baskets.longest) filter (where items.min_count = 1), 0) as longest_frequent
from baskets
inner join items on baskets.scenario = items.scenario
