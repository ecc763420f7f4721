-- One row per line of a release with no ids, under the id of the source's basket that it came from.
-- Places count from 0.
with source_places as (
    select basket_id, row_number() over (order by basket_id) - 1 as place from {{ lines }}
    group by basket_id
),

skipped as (select unnest(cast({{ skipped }} as bigint[])) as place),

released_places as (
    select
        source_places.basket_id,
        {{ release_start }} + row_number() over (order by source_places.place) as ordinal
    from source_places
    anti join skipped on source_places.place = skipped.place
    where source_places.place >= {{ source_start }}
),

cells as (
    select * exclude (basket_id), dense_rank() over (order by basket_id) as ordinal from {{ cells }}
)

-- A basket that the source lacks gets an id that the source does not use.
select cells.*, coalesce(released_places.basket_id, -cells.ordinal) as basket_id
from cells
left join released_places on cells.ordinal = released_places.ordinal
