-- One row per row of the source, with its place there.
{% from "macros/rows.sql" import row_place %}
select *, {{ row_place(on_spark) }} as robustsql_row from {{ rows }}
