-- One row per fake profile and filler item, drawn by weight and without replacement.
--
-- A profile draws tickets with replacement, and keeps the first items that come up, so the work
-- follows the number of fillers. A profile that is still short goes on by a race of exponential
-- clocks among all other items, which has the same distribution.
{% from "attacks/macros.sql" import keys_as %}
{% from "macros/random.sql" import integer_below, uniform %}
with targets as ({{ keys_as("target_key", targets) }}),

profiles as (
    select target_key, cast(range as integer) as profile
    from targets
    cross join range(1, {{ profiles }} + 1)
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
    select target_key, profile, item_key, min(turn) as turn
    from draws
    inner join tickets using (ticket)
    anti join taken using (target_key, item_key)
    group by target_key, profile, item_key
),

complete as (
    select target_key, profile from drawn
    group by target_key, profile
    having count(*) >= {{ fillers }}
),

short as (select * from profiles anti join complete using (target_key, profile)),

raced as (
    select
        target_key,
        profile,
        item_key,
        {{ draws }}
        - ln({{ uniform(seed, "race", ["target_key", "profile", "item_key"]) }}) / weight as turn
    from (select * from short cross join {{ pool }}) as contenders
    anti join taken using (target_key, item_key)
    anti join drawn using (target_key, profile, item_key)
),

arrivals as (select * from drawn union all select * from raced)

select target_key, profile, item_key from arrivals
qualify row_number() over (partition by target_key, profile order by turn, item_key) <= {{ fillers }}
