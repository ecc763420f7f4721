-- noqa: disable=PRS
attach {{ path }} as fresh_copy (type duckdb, storage_version 'v1.4.0');
copy from database workspace to fresh_copy;
checkpoint fresh_copy;
detach fresh_copy;
