-- One row per row of a text file, with types for the user's query.
{% from "macros/cell_values.sql" import typed_columns %}
select {{ typed_columns(types) }} from {{ rows }}
