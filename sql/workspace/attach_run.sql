-- noqa: disable=PRS
{% from "macros/files.sql" import parquet_files %}
begin transaction;

create schema {{ schema }};
{% for table in tables %}
create view {{ schema }}.{{ table.name }} as select * from {{ parquet_files(table.files) }};
comment on view {{ schema }}.{{ table.name }} is {{ table.comment }};
{% endfor %}

insert into _robustsql.runs by name
select
    * exclude (format_version) replace (
        {{ name }} as run,
        json_merge_patch(summary, json_object('folder', {{ folder }})) as summary
    ),
    (select coalesce(max(position), 0) + 1 from _robustsql.runs) as position
from {{ parquet_files(robustsql_run) }};

insert into _robustsql.steps by name
select * replace ({{ name }} as run) from {{ parquet_files(robustsql_steps) }};

commit;
