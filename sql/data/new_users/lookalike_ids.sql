-- One row per made-up id that could pass for a real one, the most plausible first.
--
-- Each character is taken from the same place of a random real id of the same length. That keeps
-- prefixes, padding and the shape of a UUID. Ids inside the range of the real ones come first.
-- Where ids are numbered, as u1 to u60 are, the next numbers come last.
{% from "data/new_users/macros.sql" import id_number, id_range %}
{% from "macros/random.sql" import integer_below, random_order %}
with names as (select user_key, cast(user_id as varchar) as name from {{ users }}),

donors as (
    select
        name,
        length(name) as width,
        row_number() over (partition by length(name) order by user_key) - 1 as donor
    from names
),

widths as (select width, count(*) as donors from donors group by width),

attempts as (
    select range as attempt, length(name) as width
    from range({{ count }} * 8 + 100)
    inner join names on user_key = 1 + {{ integer_below(users.rows, seed, "width", ["range"]) }}
),

places as (
    select attempts.*, widths.donors, unnest(range(1, attempts.width + 1)) as place
    from attempts
    inner join widths on attempts.width = widths.width
),

picks as (
    select *, {{ integer_below("donors", seed, "donor", ["attempt", "place"]) }} as donor
    from places
),

made_up as (
    select attempt, string_agg(substr(name, place, 1), '' order by place) as name
    from picks
    inner join donors on picks.width = donors.width and picks.donor = donors.donor
    group by attempt
),

bounds as (
    {{ id_range(users) }}
),

next_numbers as (
    select
        id_prefix,
        id_suffix,
        width - length(id_prefix || id_suffix) as least_digits,
        range as step,
        cast(try_cast(highest as bigint) + range as varchar) as digits
    from bounds
    cross join range(1, {{ count }} + 1)
    where id_prefix || id_suffix != '' and highest < 1e15
),

candidates as (
    select
        name,
        case
            when {{ id_number("name") }} not between lowest and highest then 2 else 1
        end as tier,
        {{ random_order(seed, "lookalike", ["attempt"]) }} as draw,
        attempt
    from made_up
    cross join bounds
    union all
    select
        id_prefix || repeat('0', least_digits - length(digits)) || digits || id_suffix as name,
        3 as tier,
        0 as draw,
        step as attempt
    from next_numbers
)

-- Places are negative, so that these come before the trailing ids.
select -row_number() over (order by tier desc, draw asc, attempt desc) as place, name
from candidates
