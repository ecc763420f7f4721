-- A user's query in Spark's own SQL. As a subquery it cannot write.
{% if source %}
with source as (select * from {{ source }})

{% endif %}
select * from ({{ query }})
