"""The `report` command."""

import os
import re
from pathlib import Path

from duckdb import DuckDBPyConnection

from robustsql.commands.base import RunOptions
from robustsql.commands.functions import RUN_COMMANDS, run_command
from robustsql.data.writing.output import AfterRun, Writing, check_output, make_folder, write_bytes
from robustsql.engine.locks import waiting
from robustsql.errors import RobustSQLError
from robustsql.reports import provenance
from robustsql.reports.html import html_text
from robustsql.reports.kinds import page_of
from robustsql.reports.reader import Reader
from robustsql.workspace import DEFAULT_PATH
from robustsql.workspace.connect import open_workspace, workspace_of
from robustsql.workspace.records import LATEST, find_run, steps_of
from robustsql.workspace.run import Run

SUFFIXES = (".html", ".htm")
CHART_FORMATS = ("svg", "png")
MOST_NAME_CHARACTERS = 50


def report(
    run: Run | str = LATEST,
    *,
    out: str | os.PathLike[str] | None = None,
    charts: str | os.PathLike[str] | None = None,
    replace: bool = False,
    db: str | os.PathLike[str] | DuckDBPyConnection = DEFAULT_PATH,
    wait: float | None = None,
) -> Path:
    """Write a run's report as one HTML file, by default RUN.html, and return its path.

    `charts` names a folder that also gets each chart, as SVG and as PNG.
    """
    name, workspace = (run.name, run.db) if isinstance(run, Run) else (run, workspace_of(db))
    with waiting(wait), open_workspace(workspace, to_write=False) as sql:
        if isinstance(run, Run):
            run.check_is_in(sql)
        record = find_run(sql, name)
        # A run's name may hold anything, and the file must stay in this folder.
        stem = re.sub(r"[^\w-]", "_", record.name)[:MOST_NAME_CHARACTERS]
        path = Path(f"{stem}.html" if out is None else out).expanduser()
        protected = AfterRun.of(record, workspace, replace)
        check_report_output(path, protected)
        page = page_of(Reader(sql, record))
        steps = steps_of(sql, record.name)

    images = {}
    if charts is not None:
        folder = Path(charts).expanduser()
        make_folder(folder, "--charts")
        for chart in page.charts:
            for format in CHART_FORMATS:
                file = folder / f"{stem}-{chart.name}.{format}"
                if os.path.lexists(file) and not replace:
                    raise RobustSQLError(f"{file} exists. Change --charts, or add --replace.")
                check_output(file, protected, None)
                images[file] = chart.image(format)
    declared = run_command(record.command).options if record.command in RUN_COMMANDS else RunOptions
    settings = provenance.settings(declared, record.options)
    for file, content in {
        path: html_text(page, record, settings, steps).encode(),
        **images,
    }.items():
        write_bytes(file, [content])
    return path


def check_report_output(path: Path, options: Writing) -> None:
    check_output(path, options, SUFFIXES)
