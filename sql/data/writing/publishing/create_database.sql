-- noqa: disable=PRS
attach {{ path }} as robustsql_output (type duckdb, storage_version 'v1.4.0');
detach robustsql_output;
