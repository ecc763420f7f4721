-- For another database. Its table, with some columns as text that loses nothing.
select
    {% for column in columns %}
    {% if not column.form %}
    {{ column.native }}
    {% elif column.form == "hex" %}
    case when {{ column.native }} is not null then hex({{ column.native }}) end
    {% elif column.form == "digits" %}
    -- As plain text, SQLite's doubles have 15 digits.
    nullif(quote({{ column.native }}), 'NULL')
    {% elif column.form == "no_nan" %}
    cast(nullif({{ column.native }}, 'NaN') as text)
    {% elif kind == "mysql" %}
    cast({{ column.native }} as char)
    {% else %}
    cast({{ column.native }} as text{{ "[]" if column.form == "texts" else "" }})
    {% endif %}
        as {{ column.native }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ table }}
