attach {{ path }} as robustsql_output (type duckdb, storage_version 'v1.4.0');  -- noqa: PRS
create table robustsql_output.main.{{ name }} as select * from {{ table }};
detach robustsql_output;
