-- The first rows of a table.
select {% for column in columns %}{{ column }}{{ ", " if not loop.last else "" }}{% endfor +%}
from {{ table }}
order by
    {% for key in order %}
    {{ key.column }} {{ "desc" if key.is_descending else "asc" }}{{ "," if not loop.last else "" }}
    {% endfor %}
limit {{ most_rows }}
