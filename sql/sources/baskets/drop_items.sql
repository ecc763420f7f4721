delete from {{ lines }} where item_id in (select item_id from {{ items }})
