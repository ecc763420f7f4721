delete from {{ lines }}
where basket_id is null or item_id is null {{ "or group_id is null" if is_grouped else "" }}
