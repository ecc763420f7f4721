-- The first rows of a result, as numbers and as text for people to read.
select
    {% for column in columns %}
    {% if column.type in ("DOUBLE", "FLOAT") or column.type.endswith(("INT", "INTEGER")) %}
    {{ column.name }}
    {% elif column.type.endswith("[]") %}
    array_to_string(
        list_transform({{ column.name }}, lambda part: coalesce(cast(part as varchar), 'null')),
        ', '
    )
    {% else %}
    cast({{ column.name }} as varchar)
    {% endif %}
        as cell_{{ loop.index }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ rows }}
limit {{ most_rows }}
