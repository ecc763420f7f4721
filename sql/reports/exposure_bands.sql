-- One row per band of equal width: how many items are safe below that many fake profiles.
with band as (
    select cast(ceil(max(safe_below) / {{ bands }}) as bigint) as width from {{ exposure }}
)

select
    places.place * band.width + 1 as fewest,
    count(exposure.item_id) as exposed_items
from range({{ bands }}) as places (place)
cross join band
left join {{ exposure }} as exposure
    on exposure.safe_below > 0 and (exposure.safe_below - 1) // band.width = places.place
where band.width > 0
group by fewest
order by fewest
