{# These have a body for each engine, so import them `with context`.

   Spark has no place for a row among all, short of sending them to one task. It numbers each part
   on its own, so its numbers leave a gap between parts. #}

{% macro row_place() -%}
{{ "monotonically_increasing_id() + 1" if on_spark else "row_number() over ()" }}
{%- endmacro %}

{# A first column that gives a table the `rowid` that every table of DuckDB has. #}
{% macro row_ids() -%}
{{ "monotonically_increasing_id() as rowid," if on_spark else "" }}
{%- endmacro %}

{# The smallest type that holds a row's place, gaps included. #}
{% macro place_type() -%}
{{ "bigint" if on_spark else "integer" }}
{%- endmacro %}

{# How many different numbers a list holds. They run from 1 to `highest`. #}
{% macro distinct_count(numbers, highest) -%}
{% if on_spark %}
len(list_distinct({{ numbers }}))
{%- else %}
bit_count(list_aggregate({{ numbers }}, 'bitstring_agg', 0, {{ highest }}))
{%- endif %}
{%- endmacro %}
