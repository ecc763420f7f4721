-- One row per target and popular item: how far beyond chance the target's fans also like it.
{% from "defending/detection/evidence.sql" import chance_of_backing, surprise %}
with targets as (
    select item_key, count(*) as fans, exp(round(avg(ln(user_likes)), 6)) as usual_likes
    from {{ likes }}
    where item_likes >= {{ fewest_members }}
    group by item_key
),

pairs as (
    select fans.item_key as target_key, other.item_key, other.item_likes, count(*) as shared
    from {{ likes }} as fans
    inner join {{ likes }} as other
        on fans.user_key = other.user_key and fans.item_key != other.item_key
    where fans.item_likes >= {{ fewest_members }} and other.is_popular
    group by fans.item_key, other.item_key, other.item_likes
),

expected as (
    select
        pairs.*,
        targets.fans,
        {{ chance_of_backing("usual_likes", "item_likes", likes.rows) }} as chance
    from pairs
    inner join targets on pairs.target_key = targets.item_key
),

weighed as (
    select *, {{ surprise("shared", "fans", "chance") }} as surprise from expected
)

select
    target_key,
    item_key,
    item_likes - shared as other_likes,
    surprise,
    surprise > 0
    and shared >= fans * {{ least_share }}
    and surprise >= max(surprise) over (partition by target_key) * {{ least_strength }}
        as is_in_segment
from weighed
