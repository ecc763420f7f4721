-- The items that are next to a target in popularity, or for a nuke in acclaim, and are no target.
{% from "auditing/attacks/macros.sql" import keys_as %}
with targets as ({{ keys_as("item_key", targets) }}),

ordered as (
    select
        item_key,
        row_number() over (
            order by {{ "acclaim" if is_nuke else "ratings, item_mean" }}, item_key
        ) as place
    from {{ item_statistics }}
),

-- A target that no training user rated stands before all others.
target_places as (
    select coalesce(ordered.place, 0) as place
    from targets
    left join ordered on targets.item_key = ordered.item_key
),

others as (
    select ordered.item_key, ordered.place, min(abs(ordered.place - target.place)) as distance
    from ordered
    cross join target_places as target
    group by ordered.item_key, ordered.place
),

nearest as (
    select item_key, place, rank() over (order by distance) as nearness
    from others
    where distance > 0
)

select item_key from nearest
where nearness <= {{ count }}
order by place
