-- noqa: disable=PRS
attach ':memory:' as robustsql_exact (read_write);
create schema if not exists robustsql_exact.{{ default_schema }};
