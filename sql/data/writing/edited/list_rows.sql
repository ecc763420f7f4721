-- One row per row of the source with its list edited, unless that leaves the list empty.
--
-- If anything is inserted, every list is sorted, so that no new item stands out.
{% from "macros/cells.sql" import id_of, list_in, list_text, owner_of %}
{% from "macros/ids.sql" import id_order %}
{% set item = shape.item %}
with cells as (
    select
        robustsql_row,
        {{ owner_of(shape) }} as robustsql_basket,
        unnest({{ list_in(item) }}) as cell,
        generate_subscripts({{ list_in(item) }}, 1) as place
    from {{ rows }}
),

filled as (
    select *, {{ id_of("cell", item) }} as id from cells where {{ id_of("cell", item) }} is not null
),

deletions as (select basket_id, item_id from {{ edits }} where action = 'delete'),

{% if has_inserts %}
baskets as (select robustsql_basket, min(robustsql_row) as robustsql_row from filled group by all),

spellings as (select id, max(cell) as cell from filled group by id),

{% endif %}
edited as (
    select filled.robustsql_row, filled.cell, filled.id, filled.place
    from filled
    anti join deletions
        on
            filled.robustsql_basket is not distinct from deletions.basket_id
            and filled.id = deletions.item_id
    {% if has_inserts %}
    union all
    select baskets.robustsql_row, spellings.cell, spellings.id, 0 as place
    from {{ edits }} as edits
    inner join baskets on edits.basket_id = baskets.robustsql_basket
    inner join spellings on edits.item_id = spellings.id
    where edits.action = 'insert'
    {% endif %}
),

lists as (
    select
        robustsql_row,
        list(cell order by {{ id_order("id") if has_inserts else "place" }}) as robustsql_cells
    from edited
    group by robustsql_row
)

select
    source_rows.* replace (
        {% if item.syntax %}
        {{ list_text("robustsql_cells", item) }}
        {% else %}
        robustsql_cells
        {% endif %}
        as {{ item.name }}  -- noqa: PRS
    )
from {{ rows }} as source_rows
inner join lists on source_rows.robustsql_row = lists.robustsql_row
