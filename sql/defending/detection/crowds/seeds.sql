-- One row per crowd and first member. A crowd starts from a slice of users along one signal who are
-- unusually alike in the other signals too, or from the users who have no taste.
with signals as (
    select *
    from {{ user_signals }}
    where user_key in (select user_key from {{ trait_means }})
),

spreads as (
    select
        sliced.signal_key,
        sliced.slice,
        -- Members that agree exactly on a signal would otherwise be infinitely alike.
        cast(1e6 * ln(greatest(mad(other.standard_score), 0.01)) as bigint) as log_spread
    from signals as sliced
    inner join signals as other
        on sliced.user_key = other.user_key and sliced.signal_key != other.signal_key
    group by sliced.signal_key, sliced.slice, other.signal_key
    having count(*) >= {{ fewest_members }} // 2
),

slices as (
    select
        signal_key,
        slice,
        row_number() over (partition by signal_key order by sum(log_spread), slice) as place
    from spreads
    group by signal_key, slice
)

select
    cast((slices.signal_key - 1) * {{ seeds_per_signal }} + slices.place as integer) as crowd_key,
    signals.user_key,
    true as is_member
from slices
inner join signals on slices.signal_key = signals.signal_key and slices.slice = signals.slice
where slices.place <= {{ seeds_per_signal }}
union all
select 0 as crowd_key, user_key, true as is_member
from {{ taste_odds }}
where is_tasteless and user_key in (select user_key from {{ trait_means }})
