-- One row per user: four ways in which a profile can look made up. Each is a log-ratio that is
-- near 0 or below it for an ordinary profile.
{# It brings the log-likelihood ratio of having no taste to the scale of the others. #}
{% set TASTE_SCALE = 10 %}
with users as (
    select
        user_key,
        count(*) as ratings,
        least(count(*), {{ paired_items }}) as paired,
        sum(popularity) / 1e3 as log_raters,
        -- A rating can stray only from a consensus, and an item with few other raters has none.
        sum(
            cast(1e3 - 1e3 * {{ prior_ratings }} / (exp(popularity / 1e3) - 1 + {{ prior_ratings }})
                as bigint)
        ) / 1e3 as checkable,
        -- Around the user's own mean, so that being harsh or kind is not erratic.
        sum(cast(generosity as bigint) * generosity) - pow(sum(generosity), 2) / count(*) as squares
    from {{ rating_traits }}
    group by user_key
),

overall as (
    select
        round(sum(squares) / greatest(sum(ratings - 1), 1), 2) as variance,
        ln(sum(ratings) / {{ item_count }}) as log_mean_raters
    from users
)

select
    users.user_key,
    -- Null for purchases, and for one rating.
    round(
        ln(
            1 + (users.squares / nullif((users.ratings - 1) * overall.variance, 0) - 1)
            * users.checkable / (users.checkable + {{ prior_ratings }})
        ),
        6
    ) as erratic,
    round(
        (users.ratings * overall.log_mean_raters - users.log_raters)
        / (users.ratings + {{ prior_ratings }}),
        6
    ) as blind,
    -- Per item of a pair.
    coalesce(lockstep.excess / (users.paired * (users.paired - 1)), 0) as lockstep,
    -- Null for a user who shows a taste, or shares no item with another.
    round(
        {{ directions }} / 2 / {{ TASTE_SCALE }}
        * (ln(tastes.usual_leaning) - tastes.leaning * (1 - 1 / tastes.usual_leaning)),
        6
    ) as tasteless
from users
cross join overall
left join {{ lockstep }} as lockstep on users.user_key = lockstep.user_key
left join {{ tastes }} as tastes
    on users.user_key = tastes.user_key and tastes.leaning <= {{ most_leaning }}
