-- noqa: disable=PRS
attach {{ path }} as old_output (type duckdb);
checkpoint old_output;
