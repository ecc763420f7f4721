-- One row per item whose equations must be solved again, with its neighborhood.
select * from {{ neighborhoods }}
where item_number in (select item_number from {{ systems }} where not is_clean)
