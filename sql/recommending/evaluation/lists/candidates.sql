-- One row per rating that a list could be tested on: hidden from a user who has others known.
--
-- A purchase is a like, and so is a rating above the mean of its user's known ratings.
{% from "macros/exact.sql" import least_count %}
{% from "macros/random.sql" import random_order %}
{% from "macros/tokens.sql" import like_cut %}
with tested as (
    select fold as scenario, user_key, item_key, points
    from {{ split }}
    where fold <= {{ last_fold }}
),

profiles as (
    select user_key, count(*) as ratings, sum(points) as total
    from {{ split }}
    where user_key in (select user_key from tested)
    group by user_key
),

{% if hidden_share %}
shuffled as (
    select
        *,
        row_number() over (
            partition by scenario, user_key
            order by {{ random_order(seed, "hidden", ["user_key", "item_key"]) }}, item_key
        ) as place,
        count(*) over (partition by scenario, user_key) as ratings
    from tested
),

{% endif %}
hidden as (
    select
        scenario,
        user_key,
        item_key,
        points,
        count(*) over (partition by scenario, user_key) as ratings,
        sum(points) over (partition by scenario, user_key) as total
    {% if hidden_share %}
    from shuffled
    where place <= {{ least_count("shuffled.ratings", hidden_share) }} and place < shuffled.ratings
    {% else %}
    from tested
    {% endif %}
)

select
    hidden.scenario,
    hidden.user_key,
    hidden.item_key,
    {% if is_purchases %}
    true as is_like
    {% else %}
    hidden.points > {{ like_cut(
        "(profiles.total - hidden.total)", "nullif(profiles.ratings - hidden.ratings, 0)"
    ) }} as is_like
    {% endif %}
from hidden
inner join profiles on hidden.user_key = profiles.user_key
where profiles.ratings > hidden.ratings
