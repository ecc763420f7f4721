-- One row per crowd and trait: how the crowd's generator draws it, and how it varies among the
-- other users. A generator's profiles differ in what they pick by chance alone. In how they rate
-- they may differ more, since an offset per profile is a common disguise.
with totals as (
    select
        trait_key,
        count(*) as all_users,
        sum(ratings) as all_ratings,
        sum(1 / ratings) as all_noise,
        sum(mean) as all_means,
        sum(mean * mean) as all_squared_means,
        sum(squares) as all_squares,
        -- A generator that never varies a trait would otherwise be infinitely likely.
        greatest(var_pop(mean) / 2500, 1) as least_variance
    from {{ trait_means }}
    group by trait_key
),

members as (
    select
        crowds.crowd_key,
        traits.trait_key,
        count(*) as users,
        median(traits.mean) as centre,
        case when traits.is_choice then 0 else 1.4826 * mad(traits.mean) end as spread,
        sum(traits.ratings) as ratings,
        sum(1 / traits.ratings) as noise,
        sum(traits.mean) as means,
        sum(traits.mean * traits.mean) as squared_means,
        sum(traits.squares) as squares
    from {{ crowds }} as crowds
    inner join {{ trait_means }} as traits on crowds.user_key = traits.user_key
    where crowds.is_member
    group by crowds.crowd_key, traits.trait_key, traits.is_choice
),

moments as (
    select
        members.crowd_key,
        members.trait_key,
        members.centre,
        greatest(squares / (ratings - users), least_variance) as variance,
        pow(spread, 2) - variance * noise / users as excess_variance,
        (all_means - means) / (all_users - users) as others_centre,
        (all_squared_means - squared_means) / (all_users - users) as others_square,
        (all_noise - noise) / (all_users - users) as others_noise,
        greatest(
            (all_squares - squares) / (all_ratings - ratings - all_users + users), least_variance
        ) as others_within
    from members
    inner join totals on members.trait_key = totals.trait_key
    -- Past half of the users, the rest are the unusual ones.
    where 2 * members.users <= totals.all_users
)

select
    crowd_key,
    trait_key,
    centre,
    round(variance, 2) as own_within,
    round(greatest(excess_variance, 0), 2) as own_between,
    round(others_centre, 2) as others_centre,
    round(others_within, 2) as others_within,
    round(greatest(others_square - pow(others_centre, 2) - others_within * others_noise, 0), 2)
        as others_between
from moments
