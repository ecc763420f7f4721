-- One row per model, attack and item: the fewest profiles found to reach the hit ratio, and the
-- most below that which were found not to.
{% from "macros/exact.sql" import at_least %}
with judged as (
    select
        *,
        min(
            case
                when {{ at_least("clean_hits", "test_users", hit_ratio) }} then 0
                when {{ at_least("hits", "test_users", hit_ratio) }} then profiles
            end
        ) over (partition by model, attack, filler_size, item_key) as enough
    from {{ tried_attacks }}
)

select
    model,
    attack,
    filler_size,
    item_key,
    enough,
    max(case when enough is null or profiles < enough then profiles else 0 end) as too_few,
    max(clean_hits / test_users) as clean_hit_ratio,
    max(case when enough is null or profiles = enough then hits / test_users end) as hit_ratio
from judged
group by model, attack, filler_size, item_key, enough
