select item_key from {{ items }}
where item_id in (select item_id from {{ chosen }})
order by item_key
