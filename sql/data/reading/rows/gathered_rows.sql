-- One row per row of a table whose cells are items, with those in one list.
select
    {% for column in others %}
    {{ column.name }},
    {% endfor %}
    [
        {% for column in cells %}
        {% set text = "cast(" ~ column.name ~ " as varchar)" %}
        {% if column.kind in ("float", "double") %}
        {# Padding makes pandas keep whole numbers as floats. #}
        regexp_replace(nullif(lower({{ text }}), 'nan'), '[.]0$', ''),
        {% else %}
        nullif({{ text }}, {{ padding }}),
        {% endif %}
        {% endfor %}
    ] as items
from {{ rows }}
