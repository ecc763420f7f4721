begin transaction;

{% for schema in schemas %}
drop schema if exists {{ schema }} cascade;
{% endfor %}
delete from _robustsql.runs where list_contains({{ names }}, run);
delete from _robustsql.steps where list_contains({{ names }}, run);

commit;
