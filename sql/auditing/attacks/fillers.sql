-- One row per fake profile and filler item, drawn by weight and without replacement.
--
-- A profile draws tickets with replacement, and keeps the first items that come up, so the work
-- follows the number of fillers. A profile that is still short goes on by a race of exponential
-- clocks among all other items, which has the same distribution.
{% from "auditing/attacks/macros.sql" import keys_as, profiles_of %}
{% from "macros/random.sql" import integer_below, uniform %}
with targets as ({{ keys_as("target_key", targets) }}),

profiles as (
    {{ profiles_of(targets, profiles) }}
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

draws as (
    select
        target_key,
        profile,
        range as turn,
        {{ integer_below(tickets, seed, "ticket", ["target_key", "profile", "range"]) }} as ticket
    from profiles
    cross join range({{ draws }})
),

drawn as materialized (
    select draws.target_key, draws.profile, tickets.item_key, min(draws.turn) as turn
    from draws
    inner join tickets on draws.ticket = tickets.ticket
    anti join taken on draws.target_key = taken.target_key and tickets.item_key = taken.item_key
    group by draws.target_key, draws.profile, tickets.item_key
),

short as (
    select target_key, profile from profiles
    except
    select target_key, profile from drawn
    group by target_key, profile
    having count(*) >= {{ fillers }}
),

raced as (
    select
        short.target_key,
        short.profile,
        pool.item_key,
        {{ draws }} - ln(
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

arrivals as (
    select * from drawn
    union all
    select * from raced
)

select target_key, profile, item_key from arrivals
qualify
    row_number() over (partition by target_key, profile order by turn, item_key) <= {{ fillers }}
