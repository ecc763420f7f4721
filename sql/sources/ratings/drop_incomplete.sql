delete from {{ lines }} where user_id is null or item_id is null or rating is null
