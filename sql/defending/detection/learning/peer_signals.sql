-- One row per user and signal: its mean among the other raters of the user's items.
with rater_scores as (
    select
        ratings.user_key,
        ratings.item_key,
        signals.signal_key,
        cast(1e6 * signals.standard_score as bigint) as own_score
    from {{ ratings }} as ratings
    inner join {{ user_signals }} as signals on ratings.user_key = signals.user_key
),

item_totals as (
    select item_key, signal_key, cast(sum(own_score) as bigint) as total, count(*) as raters
    from rater_scores
    group by item_key, signal_key
)

select own.user_key, own.signal_key, avg((total - own_score) // raters) / 1e6 as peer_score
from rater_scores as own
inner join item_totals
    on own.item_key = item_totals.item_key and own.signal_key = item_totals.signal_key
group by own.user_key, own.signal_key
