-- How many of these owners have several values in a column, or several days.
{% from "macros/cells.sql" import as_text %}
{% set text = as_text(field.name, field) %}
{% set day = "regexp_extract(" ~ text ~ ", '^[^ T]*', 0)" %}
with owners as (
    select count(distinct {{ day if is_day else text }}) as kinds
    from {{ rows }}
    where {{ as_text(owner.name, owner) }} in (
        {% for id in ids %}{{ id }}{{ "," if not loop.last else "" }}{% endfor %}
    )
    group by {{ owner.name }}
)

select count(*) as shared from owners where kinds > 1
