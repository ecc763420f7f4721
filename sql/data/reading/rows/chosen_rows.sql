-- One row per row of the source that meets --where.
--
-- The condition sees the columns of a text file with types, and the result keeps their text.
{% from "macros/cell_values.sql" import typed_columns %}
with robustsql_typed as (
    select
        {{ typed_columns(types) }}
        {% for column, _ in types %}
        , {{ column.name }} as robustsql_text_{{ loop.index }}
        {% endfor %}
    from {{ rows }}
),

robustsql_chosen as (
    select *{% if group %}, ({{ group }}) as robustsql_group{% endif %}

    from robustsql_typed
    where ({{ condition or true }})
)

select
    *
    {% if types %}
    exclude ({% for _ in types %}robustsql_text_{{ loop.index }}, {% endfor %})
    replace (
        {% for column, _ in types %}
        robustsql_text_{{ loop.index }} as {{ column.name }},
        {% endfor %}
    )
    {% endif %}
from robustsql_chosen
