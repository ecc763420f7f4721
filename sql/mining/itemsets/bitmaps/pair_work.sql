-- What counting pairs would take: pairs to list, or pairs to intersect and their words.
--
-- At a minimum count of 1, a whole basket is frequent.
with lengths as (
    select scenario, len(ranks) as length, count(*) as baskets from {{ basket_ranks }}
    group by all
),

listings as (select *, baskets * (length * (length - 1) // 2) as pairs from lengths),

baskets as (
    select
        scenario,
        sum(baskets) as baskets,
        max(length) as longest,
        sum(baskets * length) as lines,
        sum(pairs) as listed_pairs,
        sum(case when length > {{ long_length }} then pairs else 0 end) as long_pairs
    from listings
    group by scenario
),

items as (
    select scenario, count(*) * (count(*) - 1) // 2 as item_pairs, min(min_count) as min_count
    from {{ items }}
    group by scenario
)

select
    coalesce(sum(baskets.listed_pairs), 0) as listed_pairs,
    coalesce(sum(baskets.long_pairs), 0) as long_pairs,
    coalesce(sum(items.item_pairs), 0) as item_pairs,
    coalesce(sum(items.item_pairs * (baskets.baskets // 63 + 1)), 0) as pair_words,
    coalesce(max(baskets.baskets), 0) as most_baskets,
    coalesce(max(baskets.longest) filter (where items.min_count = 1), 0) as longest_frequent,
    coalesce(sum(baskets.lines), 0) as lines,
    coalesce(min(items.min_count), 1) as min_count
from baskets
inner join items on baskets.scenario = items.scenario
