-- One row per row of the source with its cells edited, unless the edits leave it empty.
{% from "macros/cell_values.sql" import is_filled %}
{% from "macros/cells.sql" import owner_of, texts_of %}
with changes as (
    select
        basket_id as robustsql_basket,
        list(item_id) filter (where action = 'delete') as robustsql_deleted,
        list(item_id) filter (where action = 'insert') as robustsql_inserted
    from {{ edits }}
    group by basket_id
),

edited as (
    select
        source_rows.* replace (
            {% for column in shape.item_columns %}
            {% set is_number = column.kind in ("number", "float", "double") %}
            case
                {% for items, marker in (("deleted", absent), ("inserted", present)) %}
                when list_contains(robustsql_{{ items }}, {{ column.label }})
                    then cast_to_type(
                        {% if is_number and marker in ("true", "false") %}
                        {{ marker == "true" }},
                        {% else %}
                        {{ marker }},
                        {% endif %}
                        source_rows.{{ column.name }}
                    )
                {% endfor %}
                else source_rows.{{ column.name }}
            end as {{ column.name }},  -- noqa: PRS
            {% endfor %}
        ),
        robustsql_basket
    from {{ rows }} as source_rows
    left join changes on {{ owner_of(shape) }} is not distinct from robustsql_basket
)

select * exclude (robustsql_basket)
from edited
where
    robustsql_basket is null
    or list_bool_or(
        list_transform(
            {{ texts_of(shape.item_columns) }}, lambda cell: {{ is_filled("cell", shape) }}
        )
    )
