-- One row per row of the source, with its place there.
{% from "engine/macros.sql" import row_place with context %}
select *, {{ row_place() }} as robustsql_row from {{ rows }}
