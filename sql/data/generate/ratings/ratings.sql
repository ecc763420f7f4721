-- One row per user and item that the user rated, from 1 to 5.
--
-- A user with n ratings picks one place from each of n equally likely slices of a power law.
-- Those places never fall, so adding each pick's number makes them distinct with no retries.
{% from "macros/random.sql" import normal, uniform %}
{% from "macros/shapes.sql" import power_law_rank %}
with picks as (
    select user_id, taste_group, generosity, ratings, unnest(range(ratings)) as pick
    from {{ users }}
    where user_id between {{ first_id }} and {{ last_id }}
),

places as (
    select
        user_id,
        taste_group,
        generosity + 0.6 * {{ normal(seed, "noise", ["user_id", "pick"]) }} as departure,
        1 + pick + {{ power_law_rank(
            "(pick + " ~ uniform(seed, "pick", ["user_id", "pick"]) ~ ") / ratings",
            "(" ~ items ~ " - ratings + 1)", item_skew, head
        ) }} as place
    from picks
)

select
    places.user_id,
    tastes.item_id,
    cast(least(5, greatest(1, round(tastes.expected_rating + places.departure))) as integer)
        as rating
from places
inner join {{ tastes }} as tastes
    on places.taste_group = tastes.taste_group and places.place = tastes.place
order by places.user_id, tastes.item_id
