-- One row per row of a query on a text file, as text again.
select
    {% for column in columns %}
    cast({{ column.name }} as {{ "varchar[]" if column.is_list else "varchar" }})
    as {{ column.name }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ rows }}
