-- The storage version keeps the file readable by DuckDB 1.4. Scratch tables have small row
-- groups because one thread scans each row group.
attach {{ path }} as workspace (  -- noqa: PRS
    type duckdb, {{ "storage_version 'v1.4.0'" if to_write else "read_only" }}
);
attach ':memory:' as scratch (row_group_size 32768);
use workspace;
