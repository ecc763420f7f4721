-- One row per row of a table whose cells are items, with those in one list.
select
    {% for column in owner %}
    {{ column.name }},
    {% endfor %}
    [{% for column in cells %}cast({{ column.name }} as varchar), {% endfor %}] as items
from {{ rows }}
