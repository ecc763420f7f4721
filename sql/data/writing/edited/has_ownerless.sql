-- Whether a row has no basket or user.
{% from "macros/cells.sql" import owner_of %}
select bool_or({{ owner_of(shape) }} is null) as has_ownerless from {{ rows }}
