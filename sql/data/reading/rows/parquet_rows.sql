-- One row per row of the Parquet files.
select * from read_parquet({{ files }}, union_by_name = true)
