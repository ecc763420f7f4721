-- One row per target and popular item: how far beyond chance the target's fans also like it.
{% from "defending/detection/blocs/macros.sql" import shared_likes %}
{% from "defending/detection/evidence.sql" import surprise %}
with {{ shared_likes(likes, "fans.item_likes >= " ~ fewest_members, "other.is_popular") }},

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
