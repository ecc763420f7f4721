-- One row per rating that has a time: the share of all ratings that came before it, before its
-- user's first, and before its item's first. On this clock a busy season is no burst, in any unit
-- of time.
with clocked as (
    select
        user_key,
        item_key,
        points,
        rated_at,
        cast({{ ticks }} * (rank() over (order by rated_at) - 1) // count(*) over () as integer)
            as tick
    from {{ ratings }}
    where rated_at is not null
)

select
    clocked.*,
    backing.intent,
    min(clocked.tick) over (partition by clocked.user_key) as user_tick,
    min(clocked.tick) over (partition by clocked.item_key) as item_tick
from clocked
left join {{ backing }} as backing
    on clocked.user_key = backing.user_key and clocked.item_key = backing.item_key
