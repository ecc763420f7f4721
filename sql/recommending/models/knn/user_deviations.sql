-- One row per training rating, with how far it is above its user's mean.
with means as (
    select scenario, user_key, sum(points) / count(*) as mean_points
    from {{ ratings }}
    group by scenario, user_key
)

select
    ratings.scenario,
    ratings.user_key as peer_key,
    ratings.item_key,
    ratings.points,
    (ratings.points - means.mean_points) / {{ unit }} as deviation
from {{ ratings }} as ratings
inner join means on ratings.scenario = means.scenario and ratings.user_key = means.user_key
