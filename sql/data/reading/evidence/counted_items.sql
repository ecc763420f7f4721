-- How many items are another with a count in its text, as `2 x tea` is, and one of them.
with items as (
    select
        cast(item_id as varchar) as item,
        regexp_replace(cast(item_id as varchar), {{ count_pattern }}, '') as name
    from {{ items }}
),

names as (
    select
        max(case when item != name then item end) as example,
        count(*) as spellings,
        count(*) filter (where item != name) as counted
    from items
    group by name
)

select min(example) as example, coalesce(sum(counted), 0) as counted
from names
where spellings > 1
