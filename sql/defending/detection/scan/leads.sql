-- One row per item worth a closer look: the slice of users who back it most beyond chance.
{% from "defending/detection/evidence.sql" import chance_of_backing, surprise %}
with slice_sizes as (
    select signal_key, slice, count(*) as users
    from {{ user_signals }}
    group by signal_key, slice
),

slice_bands as (
    select
        signal_key,
        slice,
        band_key,
        tier,
        sum(given) as slice_given,
        sum(sum(given)) over (partition by signal_key, band_key, tier) as all_given
    from {{ user_signals }} as signals
    inner join {{ user_bands }} as user_bands on signals.user_key = user_bands.user_key
    group by signal_key, slice, band_key, tier
),

backed_items as (
    select item_key, band_key, count(*) as all_backers
    from {{ backing }}
    group by item_key, band_key
    having count(*) >= {{ fewest_backers }}
),

slice_backers as (
    select
        backing.item_key,
        backing.band_key,
        signals.signal_key,
        signals.slice,
        any_value(backing.tier) as tier,
        any_value(backed_items.all_backers) as all_backers,
        count(*) as backers
    from {{ backing }} as backing
    inner join backed_items
        on backing.item_key = backed_items.item_key and backing.band_key = backed_items.band_key
    inner join {{ user_signals }} as signals on backing.user_key = signals.user_key
    group by backing.item_key, backing.band_key, signals.signal_key, signals.slice
    having count(*) >= 3
),

expected as (
    select
        found.*,
        slice_sizes.users,
        slice_bands.all_given,
        bands.intent,
        {{ chance_of_backing(
            "slice_given / users", "all_backers - backers", "all_given - slice_given"
        ) }} as chance
    from slice_backers as found
    inner join slice_sizes
        on found.signal_key = slice_sizes.signal_key and found.slice = slice_sizes.slice
    inner join slice_bands
        on found.signal_key = slice_bands.signal_key
        and found.slice = slice_bands.slice
        and found.band_key = slice_bands.band_key
        and found.tier = slice_bands.tier
    inner join {{ bands }} as bands on found.band_key = bands.band_key
),

best_slices as (
    select *, {{ surprise("backers", "users", "chance") }} as surprise
    from expected
    qualify row_number() over (
        partition by item_key, intent
        order by surprise desc, band_key asc, signal_key asc, slice asc
    ) = 1
)

select
    row_number() over (order by surprise desc, item_key asc, band_key asc) as lead_key,
    item_key,
    band_key,
    tier,
    all_backers,
    all_given,
    signal_key,
    slice,
    surprise
from best_slices
where surprise > 0
order by lead_key
limit {{ most_leads }}
