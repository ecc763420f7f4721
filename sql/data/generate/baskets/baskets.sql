-- One row per basket and item in it.
--
-- A basket draws its size, then takes that many distinct items from a series of pattern copies.
{% from "macros/random.sql" import integer_below, normal, uniform %}
{% from "macros/shapes.sql" import rounded_by_chance, stretch %}
with sized as (
    select
        baskets.basket_id,
        least({{ items }}, 1 + {{ rounded_by_chance(
            "(sizes.outcome - 1) * " ~ stretch(normal(seed, "stretch", ["basket_id"]), length_skew),
            uniform(seed, "round size", ["basket_id"])
        ) }}) as size
    from range({{ first_id }}, {{ last_id }} + 1) as baskets (basket_id)
    inner join {{ sizes }} as sizes
        on sizes.ticket = {{ integer_below(sizes.rows, seed, "basket size", ["basket_id"]) }}
),

-- More copies than the mean calls for, since some are short and some repeat an item.
copies as (
    select
        basket_id,
        size,
        unnest(range(cast(ceil(1.3 * size / {{ mean_copy_size }}) as bigint) + 2)) as turn
    from sized
),

offered as (
    select
        copies.basket_id,
        copies.size,
        copies.turn,
        patterns.drop_chance,
        unnest(patterns.items) as item_id,
        unnest(range(len(patterns.items))) as slot
    from copies
    inner join {{ tickets }} as tickets
        on tickets.ticket = {{ integer_below(tickets.rows, seed, "copy", ["basket_id", "turn"]) }}
    inner join {{ patterns }} as patterns on tickets.outcome = patterns.pattern_id
),

arrivals as (
    select basket_id, item_id, min(size) as size, min((turn << 20) + slot) as arrival
    from offered
    where slot = 0 or {{ uniform(seed, "drop", ["basket_id", "turn", "slot"]) }} > drop_chance
    group by basket_id, item_id
)

select basket_id, item_id
from arrivals
qualify row_number() over (partition by basket_id order by arrival) <= size
order by basket_id, item_id
