{% from "macros/files.sql" import parquet_files %}
select count(*) as row_count from {{ parquet_files(files) }}
