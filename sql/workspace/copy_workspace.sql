-- A copy of the workspace, less some runs.
-- noqa: disable=PRS,CV06
attach {{ path }} as fresh_copy
(type duckdb, storage_version 'v1.4.0', block_size {{ block_bytes }});
copy from database workspace to fresh_copy (schema);
{% for schema in doomed_schemas %}
drop schema if exists fresh_copy.{{ schema }} cascade;
{% endfor %}
{% for table in tables %}
insert into fresh_copy.{{ table }} select * from workspace.{{ table }}
{% if table.parents == ("_robustsql",) and table.name != "format" %}
where not list_contains({{ doomed }}, run)
{% endif %}
;
{% endfor %}
checkpoint fresh_copy;
detach fresh_copy;
