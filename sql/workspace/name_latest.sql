-- `latest` lives in memory, so that it is never stale and the workspace is not written to.
-- noqa: disable=PRS
attach ':memory:' as latest;
{% for table in tables %}
create view latest.main.{{ table }} as select * from workspace.{{ schema }}.{{ table }};
{% endfor %}
