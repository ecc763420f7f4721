-- One row per row of a text file, with types for the user's query.
{% from "macros/cell_values.sql" import typed %}
select
    *
    {% if types %}
    replace (
        {% for column, type in types %}
        {{ typed(column.name, column, type) }} as {{ column.name }},
        {% endfor %}
    )
    {% endif %}
from {{ rows }}
