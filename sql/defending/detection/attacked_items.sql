-- One row per item that a group seems to push or nuke, with its mean rating with and without the
-- flagged users. Purchases have no mean rating.
with mean_ratings as (
    select
        ratings.item_key,
        avg(ratings.points) / {{ unit }} as mean_rating,
        avg(case when not scores.is_flagged then ratings.points end) / {{ unit }}
            as mean_rating_unflagged
    from {{ ratings }} as ratings
    inner join {{ scores }} as scores on ratings.user_key = scores.user_key
    where {{ not is_purchases }} and ratings.item_key in (select item_key from {{ targets }})
    group by ratings.item_key
)

select
    items.item_id,
    targets.intent,
    targets.backers,
    targets.expected_backers,
    targets.evidence,
    mean_ratings.mean_rating,
    mean_ratings.mean_rating_unflagged
from {{ targets }} as targets
inner join {{ items }} as items on targets.item_key = items.item_key
left join mean_ratings on targets.item_key = mean_ratings.item_key
order by targets.evidence desc, targets.item_key asc
