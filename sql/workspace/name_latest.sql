-- `latest` lives in memory, so that it is never stale and the workspace is not written to.
-- noqa: disable=PRS
attach ':memory:' as latest (read_write);
{% for table in tables %}
create view latest.main.{{ table.name }} as select * from {{ table.rows }};
{% endfor %}
