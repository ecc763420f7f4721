{% for schema, name, query in views %}
create schema if not exists robustsql_exact.{{ schema }};
create view if not exists robustsql_exact.{{ schema }}.{{ name }} as {{ query }};
{% endfor %}
