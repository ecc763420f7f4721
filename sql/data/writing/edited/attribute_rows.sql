-- One row per row of the source, in which a deleted `column=value` is an empty cell.
-- A row that loses all of its values goes.
{% from "macros/cell_values.sql" import attribute_in %}
{% from "macros/cells.sql" import owner_of %}
with deletions as (
    select basket_id as robustsql_basket, list(item_id) as robustsql_deleted
    from {{ edits }}
    group by basket_id
)

select
    source_rows.* replace (
        {% for column in shape.item_columns %}
        if(list_contains(robustsql_deleted, {{ attribute_in(column) }}), null, {{ column.name }})
            as {{ column.name }},  -- noqa: PRS
        {% endfor %}
    )
from {{ rows }} as source_rows
left join deletions on {{ owner_of(shape) }} is not distinct from robustsql_basket
where
    coalesce(len(robustsql_deleted), 0) = 0
    {% for column in shape.item_columns %}
    or not list_contains(robustsql_deleted, {{ attribute_in(column) }})
    {% endfor %}
