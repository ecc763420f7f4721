-- The first rows of a source, each as a list of text. A nested value shows only that it is there.
{% from "macros/cells.sql" import as_text %}
select [
    {% for column in columns %}
    {% if column.is_list or column.kind == "nested" %}
    case when {{ column.name }} is not null then 'nested' end,
    {% else %}
    {{ as_text(column.name, column) }},
    {% endif %}
    {% endfor %}
] as cells
from {{ rows }}
limit {{ most }}
