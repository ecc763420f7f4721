-- One row per row of a text file.
select *
from read_csv(  -- noqa: PRS
    {% include "macros/csv_file.sql" %}

    auto_detect = false,
    header = false,
    columns = { {% for column in columns %}{{ column }}: 'varchar', {% endfor %} },
    delim = {{ file.dialect.separator }},
    {% if file.dialect.separator == "::" %}
    -- MovieLens quotes nothing, and has quotes in its titles.
    quote = '',
    escape = '',
    {% else %}
    quote = '"',
    escape = {{ "chr(92)" if file.marks.backslash_escapes else "chr(34)" }},
    {% endif %}
    -- A short row cannot be told from a line break inside quotes.
    null_padding = {{ not file.marks.open_quotes }}
)
{% if columns | length == 1 %}
where trim({{ columns[0] }}) != ''
{% endif %}
