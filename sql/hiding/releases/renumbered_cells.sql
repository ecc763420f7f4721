-- One row per line of a release with no ids, under the id of the source's basket that it came from.
with source_places as (
    select basket_id, row_number() over (order by basket_id) as place from {{ lines }}
    group by basket_id
),

skipped as (select unnest(cast({{ skipped }} as bigint[])) as place),

released_places as (
    select source_places.basket_id, row_number() over (order by source_places.place) as place
    from source_places
    anti join skipped on source_places.place = skipped.place
),

cells as (
    select * exclude (basket_id), dense_rank() over (order by basket_id) as place from {{ cells }}
)

-- A basket past the source's end gets an id that the source does not use.
select cells.*, coalesce(released_places.basket_id, -cells.place) as basket_id
from cells
left join released_places on cells.place = released_places.place
