-- The rows of a result, in the order in which they are shown.
select {{ columns | join(", ") if columns else "*" }}
from {{ table }}
{% if order %}
order by
    {% for key in order %}
    {{ key.column }} {{ "desc" if key.is_descending else "asc" }}{{ "," if not loop.last else "" }}
    {% endfor %}
{% endif %}
{% if most_rows %}
limit {{ most_rows }}
{% endif %}
