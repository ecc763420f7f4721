-- The rows of another database's table, each column in a type that holds its values.
select
    {% for column in columns %}
    {% if column.form == "hex" %}
    unhex({{ column.name }})
    {% elif column.wanted %}
    cast({{ column.name }} as {{ column.wanted }})
    {% else %}
    {{ column.name }}
    {% endif %}
        as {{ column.name }}{{ "," if not loop.last else "" }}
    {% endfor %}
{% if native_rows %}
from ({{ native_rows }}) as other_database
{% else %}
from {{ table }}
{% endif %}
