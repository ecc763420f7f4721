-- One row per basket of the source, with its number of lines.
select basket_id, count(*) as size from {{ lines }}
group by basket_id
