-- A new file gets a storage version that DuckDB 1.4 reads; an existing one keeps its own.
-- noqa: disable=PRS
attach {{ path }} as workspace (
    type duckdb
    {% if is_new %}
    , storage_version 'v1.4.0', block_size {{ block_bytes }}
    {% elif not to_write %}
    , read_only
    {% endif %}
);
attach ':memory:' as scratch;
use workspace;
