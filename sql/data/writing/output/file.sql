copy (select * from {{ table }}) to {{ path }} (  -- noqa: PRS
    {% if suffix == ".parquet" %}
    format parquet
    {% elif suffix in (".json", ".jsonl", ".ndjson") %}
    format json, array {{ suffix == ".json" }}
    {% else %}
    format csv, header true, delimiter {{ "'\t'" if suffix == ".tsv" else "','" }}
    {% endif %}
)
