-- One row per pattern of items that are bought together: its weight among the patterns, and the
-- chance that each item after the first is dropped from a copy.
{% from "macros/random.sql" import integer_below, random_order, uniform %}
{% from "macros/shapes.sql" import power_law_rank %}
with slots as (
    select
        patterns.pattern_id,
        unnest(range(least(sizes.outcome, {{ items }}))) as slot
    from range(1, {{ patterns }} + 1) as patterns (pattern_id)
    inner join {{ sizes }} as sizes
        on sizes.ticket = {{ integer_below(sizes.rows, seed, "pattern size", ["pattern_id"]) }}
),

-- A slot that the pattern before also has takes over its item, half of the time.
inheritance as (
    select
        pattern_id,
        slot,
        lag(pattern_id) over (partition by slot order by pattern_id) = pattern_id - 1
        and {{ integer_below(2, seed, "inherit", ["pattern_id", "slot"]) }} = 0 as is_inherited
    from slots
),

origins as (
    select
        pattern_id,
        slot,
        max(case when is_inherited then null else pattern_id end)
            over (partition by slot order by pattern_id) as origin_id
    from inheritance
),

pattern_items as (
    select distinct
        pattern_id,
        cast(1 + {{ power_law_rank(
            uniform(seed, "pattern item", ["origin_id", "slot"]), items, item_skew, 1
        ) }} as integer) as item_id
    from origins
)

select
    pattern_id,
    list(
        item_id order by {{ random_order(seed, "item order", ["pattern_id", "item_id"]) }}, item_id
    ) as items,
    cast(ceil(-16 * ln({{ uniform(seed, "pattern weight", ["pattern_id"]) }})) as bigint) as weight,
    round(0.1 + 0.4 * {{ uniform(seed, "drop chance", ["pattern_id"]) }}, 2) as drop_chance
from pattern_items
group by pattern_id
order by pattern_id
