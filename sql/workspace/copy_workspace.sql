-- A copy of the workspace, less some runs.
-- noqa: disable=PRS
attach {{ path }} as fresh_copy (type duckdb, storage_version 'v1.4.0', block_size {{ block_bytes }});
copy from database workspace to fresh_copy (schema);
{% for schema in doomed_schemas %}
drop schema if exists fresh_copy.{{ schema }} cascade;
{% endfor %}
{% for schema, table in tables %}
insert into fresh_copy.{{ schema }}.{{ table }} select * from workspace.{{ schema }}.{{ table }}
{% if schema.text == "_robustsql" and table.text != "format" %}
where not list_contains({{ doomed }}, run)
{% endif %}
;
{% endfor %}
checkpoint fresh_copy;
detach fresh_copy;
