-- One row per row of a side file, under the names that the command knows.
select {% for name, column in columns %}cast({{ column }} as {{ {"rating": "double", "label": "boolean"}.get(name.text, "varchar") }}) as {{ name }}, {% endfor %}
from {{ rows }}
