{% from "macros/files.sql" import parquet_files %}
select * from {{ parquet_files(files) }}
