-- One row per target with a segment: how surprising the less popular items are that some of its
-- fans share. A real taste goes on among those, where a template does not.
{% from "defending/detection/evidence.sql" import chance_of_backing, surprise %}
with fans as (
    select * from {{ likes }} where item_key in (select target_key from {{ segments }})
),

targets as (
    select item_key, count(*) as fans, exp(round(avg(ln(user_likes)), 6)) as usual_likes
    from fans
    group by item_key
),

pairs as (
    select fans.item_key as target_key, other.item_key, other.item_likes, count(*) as shared
    from fans
    inner join {{ likes }} as other on fans.user_key = other.user_key
    where not other.is_popular
    group by fans.item_key, other.item_key, other.item_likes
),

expected as (
    select
        pairs.*,
        targets.fans,
        {{ chance_of_backing("usual_likes", "item_likes", likes.rows) }} as chance
    from pairs
    inner join targets on pairs.target_key = targets.item_key
    -- What most of the fans share may be another target.
    where 2 * pairs.shared < targets.fans
),

ranked as (
    select target_key, {{ surprise("shared", "fans", "chance") }} as surprise
    from expected
    qualify row_number() over (partition by target_key order by surprise desc) <= {{ tail_items }}
)

select target_key, round(sum(surprise) / {{ tail_items }}, 3) as long_tail
from ranked
group by target_key
