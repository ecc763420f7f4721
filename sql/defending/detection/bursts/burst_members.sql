-- One row per item and user who backed it in a burst.
with backers as (
    select bursts.*, moments.user_key, moments.rated_at
    from {{ bursts }} as bursts
    inner join {{ moments }} as moments
        on bursts.item_key = moments.item_key and bursts.intent = moments.intent
    where
        moments.tick - bursts.first_tick between 0 and 2 * bursts.width - 1
        and ({{ not is_purchases }} or moments.tick - moments.user_tick < bursts.width)
),

-- An item that comes into fashion is backed for months, which may be few ticks of a quiet site.
brief_bursts as (
    select item_key, intent, width, first_tick
    from backers
    group by item_key, intent, width, first_tick
    having
        2 * mad(rated_at) <= (
            select
                least(
                    (max(rated_at) - min(rated_at)) * {{ longest_share }},
                    -- A month in seconds, or in a finer unit: 1970 is some 700 months back.
                    greatest(30 * 24 * 60 * 60, max(rated_at) / 700)
                )
            from {{ moments }}
        )
)

select
    backers.item_key,
    backers.intent,
    backers.user_key,
    max(1 - backers.expected_backers / backers.backers) as confidence
from backers
inner join brief_bursts as brief
    on backers.item_key = brief.item_key
    and backers.intent = brief.intent
    and backers.width = brief.width
    and backers.first_tick = brief.first_tick
group by backers.item_key, backers.intent, backers.user_key
