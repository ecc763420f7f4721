-- One row per token, with how many real users hold it.
select item_id as token, count(*) as count from {{ lines }} group by item_id
