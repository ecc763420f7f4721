{# Files that Spark wrote. A folder above them that is called key=value adds no column. #}
{% macro parquet_files(pattern) -%}
read_parquet({{ pattern }}, hive_partitioning = false)
{%- endmacro %}
