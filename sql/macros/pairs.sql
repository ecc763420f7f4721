{# Two item ranks as one number, which groups and joins faster than two columns. #}
{% macro packed(head_rank, item_rank, items) -%}
cast({{ head_rank }} as {{ "integer" if items.rows < 46000 else "bigint" }}) * {{ items.rows }}
+ {{ item_rank }}
{%- endmacro %}
