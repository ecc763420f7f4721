-- One row per target: how many times as often as any two popular items two of its segment are liked
-- together, by users who do not like the target. It is high for a series or a range of products.
with popular_users as (
    select distinct user_key, popular_likes from {{ likes }}
),

pairs_held as (
    select
        target_key,
        sum((1 - is_fan) * held * (held - 1)) as segment_pairs,
        (select sum(popular_likes * (popular_likes - 1)) from popular_users)
        - sum(is_fan * popular_likes * (popular_likes - 1)) as popular_pairs
    from {{ holdings }}
    group by target_key
),

popular_items as (
    select distinct item_key, item_likes from {{ likes }} where is_popular
),

others_likes as (
    select
        pairs_held.target_key,
        coalesce(companions.is_in_segment, false) as is_in_segment,
        coalesce(companions.other_likes, popular_items.item_likes) as likes
    from pairs_held
    inner join popular_items on pairs_held.target_key != popular_items.item_key
    left join {{ companions }} as companions
        on pairs_held.target_key = companions.target_key
        and popular_items.item_key = companions.item_key
),

-- The share of the pairs that would lie in the segment if popular items were liked independently.
shares as (
    select
        target_key,
        (
            pow(sum(case when is_in_segment then likes else 0 end), 2)
            - sum(case when is_in_segment then likes * likes else 0 end)
        ) / greatest(pow(sum(likes), 2) - sum(likes * likes), 1) as share
    from others_likes
    group by target_key
)

select
    pairs_held.target_key,
    -- Null where nobody else likes two of the segment's items.
    round(segment_pairs / nullif(popular_pairs * shares.share, 0), 3) as lift
from pairs_held
inner join shares on pairs_held.target_key = shares.target_key
