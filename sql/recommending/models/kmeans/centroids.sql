-- One row per item, with its component in each segment's centroid, which has unit length.
{% from "macros/segments.sql" import per_segment, unit_length %}
with sums as (
    select
        assignment.scenario,
        assignment.segment,
        directions.item_number,
        sum(directions.component) as total
    from {{ directions }} as directions
    inner join {{ assignment }} as assignment on directions.user_number = assignment.user_number
    group by assignment.scenario, assignment.segment, directions.item_number
),

-- The squares outgrow a double's whole numbers.
norms as (
    select
        scenario,
        segment,
        greatest(1, sqrt(sum(cast(total as bigint) * cast(cast(total as bigint) as hugeint))))
            as norm
    from sums
    group by scenario, segment
),

components as (
    select
        sums.item_number,
        sums.segment,
        round(sums.total / norms.norm * {{ unit_length() }}) as component
    from sums
    inner join norms on sums.scenario = norms.scenario and sums.segment = norms.segment
)

select
    item_number,
    {{ per_segment("sum(component * cast(segment = # as double)) as component_#", segments) }}
from components
group by item_number
