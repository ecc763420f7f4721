-- How many rows have a value in each of these columns, and how many of them differ there.
{% from "macros/cells.sql" import id_in %}
with keys as (
    select
        {% for column in columns %}
        {{ id_in(column) }} as key_{{ loop.index }},
        {% endfor %}
        count(*) as copies
    from {{ rows }}
    where {% for column in columns %}{{ id_in(column) }} is not null and {% endfor %} true
    group by all
)

select coalesce(sum(copies), 0) as filled, count(*) as different from keys
