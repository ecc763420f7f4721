-- One row per rating. The latest are fold 1; one that has no time counts as the oldest.
--
-- Ratings of the same moment stay together, on the training side.
{% from "macros/exact.sql" import at_least %}
{% if training_share %}
with timeline as (
    select
        *,
        rank() over (order by rated_at asc nulls first) - 1 as earlier,
        count(*) over () as ratings
    from {{ ratings }}
)

select
    case when {{ at_least("earlier", "ratings", training_share) }} then 1 end as fold,
    user_key,
    item_key,
    points
from timeline
{% else %}
select case when rated_at >= {{ first_second }} then 1 end as fold, user_key, item_key, points
from {{ ratings }}
{% endif %}
