-- The first rows of a table. Ids that are numbers come in their order, also if kept as text.
select {% for column in columns %}{{ column }}{{ ", " if not loop.last else "" }}{% endfor +%}
from {{ table }}
order by
    {% for key in order %}
    {% set direction = "desc" if key.is_descending else "asc" %}
    {% if key.is_text_id %}
    try_cast({{ key.column }} as double) {{ direction }},
    {% endif %}
    {{ key.column }} {{ direction }}{{ "," if not loop.last else "" }}
    {% endfor %}
limit {{ most_rows }}
