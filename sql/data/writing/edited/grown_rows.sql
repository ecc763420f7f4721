-- One row per kept or inserted row. Each basket's rows are sorted, so that no new one stands out.
--
-- A new row takes what describes the basket from one of its rows, and the rest from a row of the
-- item, such as its description and price.
{% from "macros/cells.sql" import id_in, owner_of %}
{% from "macros/ids.sql" import id_order %}
{% set owner_names = shape.owner | map(attribute="name") | list %}
with keyed as (
    select *, {{ owner_of(shape) }} as robustsql_basket, {{ id_in(shape.item) }} as robustsql_item
    from {{ rows }}
),

baskets as (
    select distinct on (robustsql_basket) * from keyed order by robustsql_basket, robustsql_row
),

items as (select distinct on (robustsql_item) * from keyed order by robustsql_item, robustsql_row),

grown as (
    select * from keyed where robustsql_row in (select robustsql_row from {{ kept }})
    union all
    select
        {% for column, of_basket in sides %}
        {% set is_shared = column in owner_names or (of_basket and column != shape.item.name) %}
        {{ "baskets" if is_shared else "items" }}.{{ column }},
        {% endfor %}
        baskets.robustsql_row,
        baskets.robustsql_basket,
        items.robustsql_item
    from {{ edits }} as edits
    inner join baskets on edits.basket_id = baskets.robustsql_basket
    inner join items on edits.item_id = items.robustsql_item
    where edits.action = 'insert'
)

select
    {% for column, _ in sides %}
    grown.{{ column }},
    {% endfor %}
    row_number() over (
        order by baskets.robustsql_row, {{ id_order("grown.robustsql_item") }}, grown.robustsql_row
    ) as robustsql_row
from grown
inner join baskets on grown.robustsql_basket is not distinct from baskets.robustsql_basket
