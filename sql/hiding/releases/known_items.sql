-- One row per line of the source or of an earlier release: its item.
select item_id from {{ lines }}
union all
select item_text as item_id from {{ earlier }}
