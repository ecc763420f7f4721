-- DuckDB cannot rename a schema, so its contents are copied.
-- noqa: disable=PRS
begin transaction;

drop schema if exists {{ new_schema }} cascade;
delete from _robustsql.runs where run = {{ replaced }};
delete from _robustsql.steps where run = {{ replaced }};

create schema {{ new_schema }};
{% for relation in relations %}
{% if relation.view_query %}
create view {{ new_schema }}.{{ relation.name }} as {{ relation.view_query }};
comment on view {{ new_schema }}.{{ relation.name }} is {{ relation.comment }};
{% else %}
create table {{ new_schema }}.{{ relation.name }} as
select * from {{ old_schema }}.{{ relation.name }};
comment on table {{ new_schema }}.{{ relation.name }} is {{ relation.comment }};
{% endif %}
{% endfor %}
drop schema {{ old_schema }} cascade;

update _robustsql.runs set run = {{ new_name }}, summary = json_merge_patch(summary, {{ summary }})
where run = {{ old_name }};
update _robustsql.steps
set run = {{ new_name }}, sql = replace(sql, {{ old_qualifier }}, {{ new_qualifier }})
where run = {{ old_name }};

commit;
