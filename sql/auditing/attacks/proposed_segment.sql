-- One row per target and item of its proposed segment: the items that mark out its fans.
--
-- Items rank by the cosine between their fans and the target's. The best-liked items make up
-- the number where the target has too few fans to go by.
{% from "auditing/attacks/macros.sql" import is_high, keys_as %}
with targets as ({{ keys_as("target_key", targets) }}),

likes as (select user_key, item_key from {{ training }} where {{ is_high("points", scale) }}),

fan_counts as (select item_key, count(*) as fans from likes group by item_key),

shared_fans as (
    select targets.target_key, other.item_key, count(*) as shared
    from targets
    inner join likes as fan on targets.target_key = fan.item_key
    inner join likes as other on fan.user_key = other.user_key
    group by targets.target_key, other.item_key
),

best_liked as (
    select item_key from {{ item_statistics }}
    order by acclaim desc, item_key asc
    limit {{ count }} + 1
),

candidates as (
    select target_key, shared_fans.item_key, shared * shared / fans as affinity
    from shared_fans
    inner join fan_counts on shared_fans.item_key = fan_counts.item_key
    union all
    select target_key, item_key, 0 as affinity from targets cross join best_liked
)

select target_key, known.item_key, cast({{ scale.highest }} as bigint) as points
from candidates
inner join {{ item_statistics }} as known on candidates.item_key = known.item_key
where known.item_key != target_key
group by target_key, known.item_key, known.acclaim
qualify
    row_number() over (
        partition by target_key order by max(affinity) desc, known.acclaim desc, known.item_key asc
    ) <= {{ count }}
