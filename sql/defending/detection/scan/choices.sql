-- One row per lead: whether its look-alikes choose what to rate as everyone else does.
--
-- A minority of real users can disagree with the rest on an item, all in the same way. But they
-- come to it no more often than others do, and their items are as popular as anyone's.
with sides as (
    select
        users.lead_key,
        coalesce(distances.distance <= circles.reach, false) as is_lookalike,
        count(*) as users,
        count(*) filter (where users.is_backer) as backers,
        (count(*) filter (where users.has_rated) + 0.5)
        / (count(*) filter (where not users.has_rated) + 0.5) as odds_of_rating,
        round(avg(users.popularity), 3) as mean_popularity,
        round(stddev_pop(users.popularity), 3) as spread
    from {{ lead_users }} as users
    inner join {{ circles }} as circles on users.lead_key = circles.lead_key
    left join {{ distances }} as distances
        on users.lead_key = distances.lead_key and users.user_key = distances.user_key
    group by users.lead_key, is_lookalike
)

select
    lookalikes.lead_key,
    lookalikes.odds_of_rating < {{ most_crowding }} * rest.odds_of_rating
    and abs(lookalikes.mean_popularity - rest.mean_popularity) <= rest.spread
    -- An item that everyone rates cannot be crowded, but only a template has nearly all back it.
    and 10 * lookalikes.backers < 9 * lookalikes.users as is_taste
from sides as lookalikes
inner join sides as rest on lookalikes.lead_key = rest.lead_key
where lookalikes.is_lookalike and not rest.is_lookalike
