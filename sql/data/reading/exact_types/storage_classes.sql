-- For SQLite. For each column, the kinds of value in it.
--
-- A wide integer is one that a double may round. A date or a time is text in SQLite's own form.
select
    {% for column in columns %}
    coalesce(group_concat(distinct case
        when typeof({{ column }}) = 'integer' and length({{ column }}) > {{ exact_digits }}
            then 'wide'
        when typeof({{ column }}) != 'text' then typeof({{ column }})
        when {{ column }} = date({{ column }}) then 'date'
        when substr({{ column }}, 1, 10) = date(substr({{ column }}, 1, 10))
            and datetime({{ column }}) is not null then 'time'
        else 'text'
    end), 'null') as classes_{{ loop.index }}{{ "," if not loop.last else "" }}
    {% endfor %}
from {{ table }}
