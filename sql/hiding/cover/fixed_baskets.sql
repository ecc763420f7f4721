-- One row per basket of a reader's that the cover may not edit.
select distinct read_basket as basket_id from {{ open_lines }}
where is_released or is_last
