-- One row per profile and item that is popular enough to reach its list, were it unrated.
with places as (
    select scenario, user_key, unnest(range(1, count(*) + {{ top }} + 1)) as place
    from {{ profiles }}
    group by scenario, user_key
)

select places.scenario, places.user_key, items.item_key
from places
inner join {{ popularity }} as items
    on places.scenario = items.scenario and places.place = items.place
