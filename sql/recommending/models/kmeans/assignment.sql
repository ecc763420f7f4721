-- One row per user, with the segment whose centroid is at the least angle, and that angle's cosine.
{% from "macros/segments.sql" import per_segment, unit_length %}
with products as (
    select
        directions.user_number,
        [{{ per_segment("sum(directions.component * centroids.component_#)", segments) }}]
            as products
    from {{ directions }} as directions
    inner join {{ centroids }} as centroids on directions.item_number = centroids.item_number
    group by directions.user_number
),

-- A tie goes to the lower segment.
nearest as (
    select
        user_number,
        cast(list_position(products, list_max(products)) as integer) as segment,
        list_max(products) / {{ unit_length() }} / {{ unit_length() }} as cosine
    from products
)

select
    earlier.scenario,
    earlier.user_key,
    earlier.user_number,
    nearest.segment,
    nearest.cosine,
    nearest.segment != earlier.segment as has_moved
from nearest
inner join {{ earlier }} as earlier on nearest.user_number = earlier.user_number
