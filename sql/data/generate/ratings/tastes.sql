-- One row per taste group and item: the rating to expect of a member, and the item's place in the
-- order of what the group rates most.
{% from "macros/random.sql" import normal %}
with affinities as (
    select
        taste_groups.taste_group,
        items.item_id,
        0.6 * {{ normal(seed, "genre affinity", ["taste_group", "genre"]) }}
        + 0.3 * {{ normal(seed, "item affinity", ["taste_group", "item_id"]) }} as affinity,
        -- Popular items tend to be better ones.
        0.4 * {{ normal(seed, "quality", ["item_id"]) }} - 0.7 * item_id / {{ items.rows }}
            as quality
    from range(1, {{ groups }} + 1) as taste_groups (taste_group)
    cross join {{ items }} as items
)

select
    taste_group,
    item_id,
    round(3.55 + quality + affinity, 3) as expected_rating,
    -- People rate more of what they like.
    row_number() over (
        partition by taste_group order by round(ln(item_id) - affinity, 9), item_id
    ) as place
from affinities
