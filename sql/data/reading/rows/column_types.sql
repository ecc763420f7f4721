-- For each column of text, the type that all its values have. A code such as 007 is text.
-- `exactly` asks for a type from which the same text comes back.
{% from "macros/cell_values.sql" import is_missing, number_in %}
select
    {% for column in columns %}
    {% set text = "nullif(trim(" ~ column.name ~ "), '')" %}
    case
        {% if exactly %}
        {% for type in ("bigint", "double", "date", "timestamp") %}
        when bool_and(
            cast(try_cast({{ column.name }} as {{ type }}) as varchar)
            is not distinct from {{ column.name }}
        ) then '{{ type }}'
        {% endfor %}
        {% else %}
        when bool_or(regexp_matches({{ text }}, '^0\d+$')) then 'varchar'
        when bool_and(regexp_full_match({{ text }}, '-?\d{1,18}')) then 'bigint'
        when bool_and(regexp_full_match({{ text }}, '\d+')) then 'varchar'
        when
            bool_and({{ number_in(text) }} is not null) filter (where not {{ is_missing(text) }})
            then 'double'
        when bool_and(
            regexp_matches({{ text }}, '^\d{4}-') and try_cast({{ text }} as timestamp) is not null
        ) filter (where {{ text }} is not null) then 'timestamp'
        {% endif %}
        else 'varchar'
    end as {{ column.name }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ rows }}
