-- The items that are named as totals are, and have many lines.
select item_id from {{ lines }}
where
    item_id in (
        select items.item_id from {{ items }} as items
        where regexp_matches(cast(items.item_id as varchar), {{ total }})
    )
group by item_id
having count(*) >= {{ fewest_lines }}
order by item_id
