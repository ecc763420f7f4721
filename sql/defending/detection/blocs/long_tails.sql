-- One row per target with a segment: how surprising the less popular items are that some of its
-- fans share. A real taste goes on among those, where a template does not.
{% from "defending/detection/blocs/macros.sql" import shared_likes %}
{% from "defending/detection/evidence.sql" import surprise %}
with leads as (select target_key from {{ segments }}),

{{ shared_likes(
    likes, "fans.item_key in (select target_key from leads)", "not other.is_popular"
) }},

ranked as (
    select target_key, {{ surprise("shared", "fans", "chance") }} as surprise
    from expected
    -- What most of the fans share may be another target.
    where 2 * shared < fans
    qualify row_number() over (partition by target_key order by surprise desc) <= {{ tail_items }}
)

select target_key, round(sum(surprise) / {{ tail_items }}, 3) as long_tail
from ranked
group by target_key
