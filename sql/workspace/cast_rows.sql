-- The same rows, with some columns in other types.
{% from "macros/casts.sql" import with_casts %}
select {{ with_casts(casts) }} from {{ rows }}
