{# Spark has no place for a row among all, short of sending them to one task. It numbers each part
   on its own, so its numbers leave a gap between parts. #}

{% macro row_place(on_spark) -%}
{{ "monotonically_increasing_id() + 1" if on_spark else "row_number() over ()" }}
{%- endmacro %}

{# A first column that gives a table the `rowid` that every table of DuckDB has. #}
{% macro row_ids(on_spark) -%}
{{ "monotonically_increasing_id() as rowid," if on_spark else "" }}
{%- endmacro %}
