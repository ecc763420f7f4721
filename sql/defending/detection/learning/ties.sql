-- One row per user and thing that other users may have in common with them: an item, an item at
-- one rating, or a pair of items.
with rater_counts as (
    select item_key, count(*) as raters from {{ ratings }} group by item_key
),

-- Pairs come from a few items per user, so that they grow no faster than the users do.
paired_items as (
    select ratings.user_key, ratings.item_key
    from {{ ratings }} as ratings
    inner join rater_counts on ratings.item_key = rater_counts.item_key
    where rater_counts.raters > 1
    qualify row_number() over (
        partition by ratings.user_key order by rater_counts.raters desc, ratings.item_key asc
    ) <= {{ paired_items }}
)

select user_key, 1 as kind, item_key, 0 as detail from {{ ratings }}
union all
select user_key, 2 as kind, item_key, points as detail from {{ ratings }}
union all
select one.user_key, 3 as kind, one.item_key, other.item_key as detail
from paired_items as one
inner join paired_items as other on one.user_key = other.user_key and one.item_key < other.item_key
