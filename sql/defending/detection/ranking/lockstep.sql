-- One row per user who gives two items the top rating: how far beyond chance other users give it to
-- the same pairs of rare items, in nats summed over the pairs.
with praised as (
    select user_key, item_key
    from {{ rating_traits }}
    -- An item with one rater has a popularity of 0, and can tie its rater to nobody.
    where points = {{ scale.highest }} and popularity > 0
    qualify row_number() over (
        partition by user_key order by popularity, item_key
    ) <= {{ paired_items }}
),

picks as (
    select
        *,
        count(*) over (partition by item_key) as item_picks,
        count(*) over () as all_picks
    from praised
),

pairs as (
    select
        one.user_key,
        count(*) over (partition by one.item_key, other.item_key) as holders,
        2 * count(*) over () * (one.item_picks / one.all_picks) * (other.item_picks / one.all_picks)
            as expected
    from picks as one
    inner join picks as other on one.user_key = other.user_key and one.item_key < other.item_key
)

select user_key, sum(cast(1e6 * ln(holders / (expected + 1)) as bigint)) / 1e6 as excess
from pairs
group by user_key
