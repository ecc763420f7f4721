-- One row per user: the profile's signals, and how the user uses the rating scale.
{% set span = [scale.highest - scale.lowest, 1] | max %}
with levels as (
    select user_key, cast(1e4 * (points - {{ scale.lowest }}) / {{ span }} as bigint) as level
    from {{ ratings }}
),

habits as (
    select
        user_key,
        avg(level) as mean_rating,
        sqrt((count(*) * sum(level * level) - sum(level) * sum(level))) / count(*) as rating_spread,
        count(case when level = 1e4 then 1 end) / count(*) as top_share
    from levels
    group by user_key
)

select profiles.*, habits.mean_rating, habits.rating_spread, habits.top_share
from {{ profiles }} as profiles
inner join habits on profiles.user_key = habits.user_key
