"""Writes a page as one HTML file that asks the network for nothing."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import jinja2
from markupsafe import Markup, escape

from robustsql import __version__
from robustsql.engine import Step
from robustsql.printable import plain
from robustsql.reports import provenance, wording
from robustsql.reports.charts import Chart
from robustsql.reports.page import Page
from robustsql.reports.reader import Item
from robustsql.workspace.records import RunRecord

ASSETS = Path(__file__).parent / "assets"
GENERATOR = b'<meta name="generator" content="robustsql'
MOST_CELL_CHARACTERS = 300
SCRIPTS = ("report.js", "tables.js")


def html_text(
    page: Page, run: RunRecord, settings: Sequence[provenance.Setting], steps: Sequence[Step]
) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    shown_steps = provenance.shown_steps(steps)
    script = "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in SCRIPTS)
    environment.globals.update(
        run=run,
        run_word=provenance.quoted(run.name),
        without_secrets=provenance.without_secrets,
        svg=_inline_svg,
        table_cell=_table_cell,
        is_share=wording.is_share,
        number=wording.number,
        clipped=wording.clipped,
        steps_read_by=partial(provenance.steps_read_by, steps=shown_steps),
    )
    return environment.get_template("report.html").render(
        page=page,
        settings=settings,
        command=provenance.repeat_command(run.command, settings),
        steps=shown_steps,
        statements=len(steps),
        most_sql=provenance.MOST_SQL_CHARACTERS,
        version=__version__,
        style=Markup((ASSETS / "report.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def is_report(path: Path) -> bool:
    """Whether robustsql wrote this file."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return GENERATOR in file.read(1000)


def _shown(value: object) -> object:
    """Every value that a template prints passes through here, and is then escaped."""
    if isinstance(value, Markup):
        return value
    return plain(str(value), allowed="\n\t")


def _table_cell(column: str, value: object) -> Markup:
    """The script sorts and filters by a number's `data-n`, and knows an item by `data-item`."""
    parts = value if isinstance(value, tuple) else (value,)
    if parts and all(isinstance(each, Item) for each in parts):
        return Markup(f"<td>{', '.join(map(_item, parts))}</td>")
    text = _escaped(wording.cell(column, value))
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Markup(f'<td data-n="{value:.10g}">{text}</td>'.replace('inf"', 'Infinity"'))
    return Markup(f"<td>{text}</td>")


def _item(item: Item) -> str:
    other_id = "" if item.id == item.name else f'="{_escaped(item.id)}"'
    return f"<span data-item{other_id}>{_escaped(item.name)}</span>"


def _escaped(text: str) -> str:
    return escape(plain(wording.clipped(text, MOST_CELL_CHARACTERS), allowed="\n\t"))


def _inline_svg(chart: Chart) -> Markup:
    svg = chart.image("svg").decode()
    # Every chart numbers its groups from 1, and the ids of a page must differ.
    return Markup(re.sub(r'<g id="\w+\.?\w*_\d+"', "<g", svg[svg.index("<svg") :]))
