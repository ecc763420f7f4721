attach {{ path }} as shop (type duckdb, read_only)  -- noqa: PRS
