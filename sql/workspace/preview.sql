-- The rows of a result in the order in which they are shown, with names for some columns of items.
--
-- An item that has no name keeps its id.
{% macro ordering(table) %}
order by
    {% for key in order %}
    {{ table }}.{{ key.column }} {{ "desc" if key.is_descending else "asc" }}
    {{- "," if not loop.last else "" }}
    {% endfor %}
{% endmacro %}
with shown as (
    select *
    from {{ table }} as stored
    {% if most_rows %}
    {{ ordering("stored") }}
    limit {{ most_rows }}
    {% endif %}
)

select
    {% for column in columns %}
    {% if column.holds == "item" %}
    (
        select coalesce(min(names.name), cast(shown.{{ column.name }} as varchar))
        from {{ item_names }} as names
        where cast(names.item_id as varchar) = cast(shown.{{ column.name }} as varchar)
    )
    {% elif column.holds == "items" %}
    (
        select coalesce(list(coalesce(names.name, members.id) order by members.place), [])
        from (
            select
                cast(unnest(shown.{{ column.name }}) as varchar) as id,
                generate_subscripts(shown.{{ column.name }}, 1) as place
        ) as members
        left join {{ item_names }} as names on members.id = cast(names.item_id as varchar)
    )
    {% else %}
    shown.{{ column.name }}
    {% endif %}
        as {{ column.label }}{{ "," if not loop.last else "" }}
    {% endfor %}
from shown
{{ ordering("shown") }}
