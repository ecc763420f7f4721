-- One row per item that a group seems to push or nuke, with its mean rating with and without the
-- flagged users.
with mean_ratings as (
    select
        ratings.item_key,
        avg(ratings.points) / {{ unit }} as mean_rating,
        avg(case when not scores.is_flagged then ratings.points end) / {{ unit }}
            as mean_rating_unflagged
    from {{ ratings }} as ratings
    inner join {{ scores }} as scores on ratings.user_key = scores.user_key
    where ratings.item_key in (select item_key from {{ verdicts }})
    group by ratings.item_key
)

select
    items.item_id,
    verdicts.intent,
    verdicts.backers,
    verdicts.expected_backers,
    verdicts.evidence,
    mean_ratings.mean_rating,
    mean_ratings.mean_rating_unflagged
from {{ verdicts }} as verdicts
inner join {{ items }} as items on verdicts.item_key = items.item_key
inner join mean_ratings on verdicts.item_key = mean_ratings.item_key
where verdicts.is_attack
order by verdicts.evidence desc, verdicts.item_key asc
