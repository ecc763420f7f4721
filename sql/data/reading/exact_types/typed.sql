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
{% if query %}
from ({% include "data/reading/servers/query.sql" %}) as native_rows
{% else %}
from {{ table }}
{% endif %}
