-- The rows of a report's query, with ids and whatever is not a plain number as text.
select
    {% for column in columns %}
    {% if column.type.endswith("[]") %}
    cast({{ column.name }} as varchar[])
    {% elif column.name.text.endswith("_id") %}
    cast({{ column.name }} as varchar)
    {% elif column.type.startswith("DECIMAL") %}
    cast({{ column.name }} as double)
    {% elif column.type in ("DOUBLE", "FLOAT", "BOOLEAN") or "INT" in column.type %}
    {{ column.name }}
    {% else %}
    cast({{ column.name }} as varchar)
    {% endif %}
        as cell_{{ loop.index }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ rows }}
