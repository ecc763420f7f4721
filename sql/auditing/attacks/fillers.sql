-- One row per fake profile and filler item, drawn by weight and without replacement.
--
-- A profile draws tickets with replacement, and keeps the first items that come up, so the work
-- follows the number of fillers. A profile that is still short goes on by a race of exponential
-- clocks among all other items, which has the same distribution.
{% from "auditing/attacks/macros.sql" import keys_as %}
{% from "macros/random.sql" import integer_below, uniform %}
with targets as ({{ keys_as("target_key", targets) }}),

pool_size as (select cast(sum(weight) as bigint) as tickets from {{ pool }}),

-- Enough draws that few profiles are left short, or none where racing all items is cheaper.
profiles as (
    select
        *,
        cast(ceil(
            fillers * (1 + {{ "1" if design.popular_fillers else "fillers / " ~ pool.rows }})
        ) as bigint) + 8 as enough,
        case when enough < {{ pool.rows }} / 2 then enough else 0 end as draws
    from {{ profiles }}
    where fillers > 0
),

taken as (
    select target_key, target_key as item_key from targets
    {% if selected %}
    union all
    select target_key, item_key from {{ selected }}
    {% endif %}
),

tickets as (
    select item_key, unnest(range(first_ticket, first_ticket + weight)) as ticket from {{ pool }}
),

turns as (select target_key, profile, fillers, unnest(range(draws)) as turn from profiles),

draws as (
    select
        turns.*,
        {{ integer_below("tickets", seed, "ticket", ["target_key", "profile", "turn"]) }} as ticket
    from turns
    cross join pool_size
),

drawn as materialized (
    select draws.target_key, draws.profile, draws.fillers, tickets.item_key, min(draws.turn) as turn
    from draws
    inner join tickets on draws.ticket = tickets.ticket
    anti join taken on draws.target_key = taken.target_key and tickets.item_key = taken.item_key
    group by draws.target_key, draws.profile, draws.fillers, tickets.item_key
),

-- What came up in as many turns as a profile has fillers is kept, and needs no ranking.
tallies as (
    select target_key, profile, count(*) as items, count(*) filter (where turn < fillers) as early
    from drawn
    group by target_key, profile
),

open_profiles as (
    select
        profiles.*,
        profiles.fillers - coalesce(tallies.early, 0) as places,
        profiles.fillers > coalesce(tallies.items, 0) as is_short
    from profiles
    left join tallies
        on profiles.target_key = tallies.target_key and profiles.profile = tallies.profile
),

short as (select * from open_profiles where is_short),

raced as (
    select
        short.target_key,
        short.profile,
        pool.item_key,
        short.draws - ln(
            {{ uniform(seed, "race", ["short.target_key", "short.profile", "pool.item_key"]) }}
        ) / pool.weight as turn
    from short
    cross join {{ pool }} as pool
    anti join taken on short.target_key = taken.target_key and pool.item_key = taken.item_key
    anti join drawn
        on short.target_key = drawn.target_key
        and short.profile = drawn.profile
        and pool.item_key = drawn.item_key
),

late as (
    select target_key, profile, item_key, turn from drawn where turn >= fillers
    union all
    select * from raced
)

select target_key, profile, item_key from drawn where turn < fillers
union all
select late.target_key, late.profile, late.item_key
from late
inner join open_profiles as profiles
    on late.target_key = profiles.target_key and late.profile = profiles.profile
qualify
    row_number() over (partition by late.target_key, late.profile order by late.turn, late.item_key)
    <= profiles.places
