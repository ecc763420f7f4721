-- One row per rating, with its item's place in each direction of taste, after one more round: the
-- mean place of the item's other raters, each of whom is at the mean place of their items.
--
-- Places are standardized within each band of popularity. So whoever picks by popularity alone, in
-- whatever way, is at 0 but for chance.
{% from "defending/detection/tastes/macros.sql" import per_direction, place_unit %}
{% from "macros/segments.sql" import exact_sum %}
{# In standard deviations. A few rare items would else take a direction for themselves. #}
{% set FARTHEST = 10 %}
with users as (
    select
        user_key,
        {{ per_direction(
            "round(sum(place_#) / count(*) * " ~ place_unit() ~ ") as user_#", directions
        ) }}
    from {{ earlier }}
    group by user_key
),

rated as materialized (
    select earlier.item_key, earlier.raters, earlier.band, users.*
    from {{ earlier }} as earlier
    inner join users on earlier.user_key = users.user_key
),

items as (
    select item_key, {{ per_direction("sum(user_#) as total_#", directions) }}
    from rated
    group by item_key
),

others as materialized (
    select
        rated.user_key,
        rated.item_key,
        rated.raters,
        rated.band,
        {{ per_direction("round((total_# - user_#) / (raters - 1)) as other_#", directions) }}
    from rated
    inner join items on rated.item_key = items.item_key
),

moments as (
    select
        band,
        {{ per_direction("sum(other_#) / count(*) as mean_#", directions) }},
        {{ exact_sum(per_direction("other_# * other_#", directions, " +")) }} / count(*) as squares
    from others
    group by band
),

bands as materialized (
    select
        *,
        sqrt(greatest(
            (squares - ({{ per_direction("mean_# * mean_#", directions, " +") }}))
            / {{ directions }},
            1
        )) as deviation
    from moments
)

select
    others.user_key,
    others.item_key,
    others.raters,
    others.band,
    {{ per_direction(
        "round(greatest(least((other_# - mean_#) / deviation, " ~ FARTHEST ~ "), -" ~ FARTHEST ~ ") * "
        ~ place_unit() ~ ") as place_#",
        directions
    ) }}
from others
inner join bands on others.band = bands.band
