-- The first line of a CSV file.
{% from "macros/text_formats.sql" import csv_field, no_formula %}
with cells as (
    select list_transform({{ names }}, lambda name: {{ no_formula("name") }}) as texts
)

select array_to_string(list_transform(texts, lambda cell: {{ csv_field("cell") }}), ',') as line
from cells
