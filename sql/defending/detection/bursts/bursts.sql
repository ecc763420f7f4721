-- One row per rush that looks like a campaign, at the span that fits it best.
with ranked as (
    select
        *,
        row_number() over (
            partition by item_key, intent
            order by is_suspect desc, evidence desc, width asc, first_tick asc
        ) as place
    from {{ rushes }}
),

-- A wider span around the same rush only adds the real users who came before and after it.
best_spans as (
    select own.*
    from ranked as own
    anti join ranked as better
        on own.item_key = better.item_key
        and own.intent = better.intent
        and own.place > better.place
        and own.first_tick < better.first_tick + 2 * better.width
        and better.first_tick < own.first_tick + 2 * own.width
),

-- A sale or an import rushes many items, and a few of those look suspect by chance.
neighbourhoods as (
    select
        *,
        count(*) over nearby as rushes,
        sum(cast(is_suspect as integer)) over nearby as suspect_rushes
    from best_spans
    window nearby as (
        order by first_tick range between {{ nearby }} preceding and {{ nearby }} following
    )
)

select item_key, intent, width, first_tick, suspects as backers, expected_backers
from neighbourhoods
where
    is_suspect
    and (
        2 * suspect_rushes >= rushes
        -- Or its ratings are too unusual for the luckiest of so many rushes, at odds of 100 to 1.
        or pow(shift, 2) / 2 >= ln(100 * rushes)
    )
