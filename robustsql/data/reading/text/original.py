"""Lets a run's recorded SQL read the user's files, since their staged copy does not last."""

import glob
from collections.abc import Sequence
from pathlib import Path

from robustsql.data.reading.text.dialect import Dialect
from robustsql.engine import Executor, templates

# DuckDB refuses the few bytes in which Windows-1252 differs from Latin-1.
_DUCKDB_ENCODINGS = {
    "utf-8": "utf-8",
    "utf-8-sig": "utf-8",
    "utf-16": "utf-16",
    "cp1252": "latin-1",
    "latin-1": "latin-1",
    "iso8859-1": "latin-1",
}


def record_original(sql: Executor, staged: Path, files: Sequence[Path], dialect: Dialect) -> None:
    """Only where DuckDB can read the files as they are."""
    encoding = _DUCKDB_ENCODINGS.get(dialect.encoding.lower())
    if encoding is None or any(file.suffix.lower() in (".bz2", ".xz", ".zip") for file in files):
        return
    original = {
        "new_line": dialect.newline.encode("unicode_escape").decode(),
        "skip": dialect.lines_above,
        "encoding": encoding,
    }
    patterns = [glob.escape(str(file.absolute())) for file in files]
    as_run = templates.render("macros/csv_file", {"path": staged})
    as_recorded = templates.render("macros/csv_file", {"path": patterns, "original": original})
    sql.session.masks[as_run] = as_recorded
