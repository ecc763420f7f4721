-- How many items are another with a mark in its text, and how many are fragments, with one of each.
with items as (
    select
        cast(item_id as varchar) as item,
        regexp_replace(item, {{ mark }}, '') as name,
        regexp_replace(item, '^.*(' || {{ joining }} || ')', '') as last_part,
        item in ('+', '&', '/', 'and') as is_joiner
    from {{ items }}
),

judged as (
    select
        items.*,
        items.item != items.name and count(*) over (partition by items.name) > 1 as is_marked,
        regexp_matches(items.item, {{ fragment }})
        or items.is_joiner
        or (items.item != items.last_part and parts.item is not null) as is_cut
    from items
    left join items as parts on items.last_part = parts.item
)

select
    count(*) filter (where is_marked) as marked,
    max(case when is_marked then item end) as marked_example,
    count(*) filter (where is_cut) as cut,
    min(case when is_cut then item end) as cut_example,
    bool_or(is_joiner) as has_joiner
from judged
