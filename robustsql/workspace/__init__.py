"""The workspace: a DuckDB file with a schema for each run, and a catalog of runs and steps."""

from pathlib import Path

DEFAULT_PATH = Path("robustsql.duckdb")
