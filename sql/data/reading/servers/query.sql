-- The rows of a query that the database itself runs.
select *
{% if kind == "postgres" %}
from postgres_query({{ database }}, {{ query }})
{% elif kind == "mysql" %}
from mysql_query({{ database }}, {{ query }})
{% else %}
from sqlite_query({{ database }}, {{ query }})
{% endif %}
