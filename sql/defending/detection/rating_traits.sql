-- One row per rating, with the traits whose means describe a profile.
--
-- Traits are whole numbers, so that their sums are exact in any order.
{% set span = [scale.highest - scale.lowest, 1] | max %}
with item_totals as (
    select item_key, count(*) as raters, sum(points) as total_points
    from {{ ratings }}
    group by item_key
),

overall as (
    select
        sum(total_points) / sum(raters) as mean_points,
        sum(raters * cast(1000 * ln(raters) as bigint)) / sum(raters) as mean_popularity
    from item_totals
),

compared as (
    select
        ratings.*,
        1000 * ln(item_totals.raters) as popularity,
        overall.mean_popularity,
        (ratings.points - overall.mean_points) / {{ span }} as own_view,
        -- What the item's other raters think, shrunk by two raters who hold the overall mean.
        (item_totals.total_points - ratings.points - (item_totals.raters - 1) * overall.mean_points)
        / (item_totals.raters + 1) / {{ span }} as others_view
    from {{ ratings }} as ratings
    inner join item_totals on ratings.item_key = item_totals.item_key
    cross join overall
)

select
    user_key,
    item_key,
    points,
    {% if has_times %}
    rated_at,
    {% endif %}
    cast(popularity as integer) as popularity,
    cast(abs(popularity - mean_popularity) as integer) as popularity_spread,
    cast(1e4 * (own_view - others_view) as integer) as generosity,
    cast(1e4 * abs(own_view - others_view) as integer) as deviation,
    cast(1e5 * own_view * others_view as integer) as conformity
from compared
