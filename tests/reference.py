"""Writes the manual's two references and the typed stub from the code: `make docs`."""

import inspect
import re
import tempfile
import textwrap
from contextlib import chdir
from pathlib import Path

import click

import robustsql
from robustsql.cli import COMMANDS, main

DOCS = Path(__file__).parent.parent / "docs"
STUB = DOCS.parent / "robustsql/__init__.pyi"
SHOP = "demo/shop.duckdb"
BASKETS = {"source": SHOP, "table": "order_lines", "min_support": "2%", "min_confidence": "30%"}
RATINGS = {"source": SHOP, "table": "ratings"}
MODELS = ["knn", "rules", "slim", "kmeans", "plsa"]
# For each command, runs that between them make its tables.
SAMPLES = {
    "mine": [BASKETS],
    "recommend": [
        *({**RATINGS, "user": 1, "model": model} for model in MODELS),
        {**BASKETS, "cart": ["whole milk", "unheard of"]},
    ],
    "evaluate": [
        {**RATINGS, "folds": 2},
        {**RATINGS, "model": "knn", "folds": 2, "neighbors": [5, 20]},
    ],
    "audit": [{**RATINGS, "targets": 2, "test_users": 5, "search_budget": 4}],
    "inject": [RATINGS],
    "exposure": [{**RATINGS, "search_budget": 2}],
    "detect": [RATINGS],
    "hide": [
        {**BASKETS, "hide": "whole milk", "method": method} for method in ("thin", "cover", "dcbs")
    ],
}


def commands_page():
    root = click.Context(main, info_name="robustsql")
    commands = {name: main.get_command(root, name) for name in COMMANDS}
    records = {name: _option_records(command, root) for name, command in commands.items()}
    users = {}
    for name, options in records.items():
        for record in options:
            users.setdefault(record, []).append(name)
    # An option that three or more commands describe alike is listed once.
    shared = {}
    for record, names in users.items():
        if len(names) >= 3:
            shared.setdefault(tuple(names), []).append(record)

    lines = [
        "# Commands",
        "",
        "Made from the code by `make docs`. In Python, a command that computes something is a",
        "function of the same name. Its keywords are the options, with `_` for `-`, and a",
        "repeatable option takes a list. A share is `0.05` or `5%`. Every command also takes its",
        "[shared options](#shared-options).",
    ]
    for name, command in commands.items():
        context = click.Context(command, root, name)
        summary, _, example = command.help.replace("\b\n", "").partition("Example")
        usage = " ".join(command.collect_usage_pieces(context))
        lines += ["", f"## {name}", "", f"`robustsql {name} {usage}`", ""]
        lines += [line.strip() for line in summary.strip().splitlines()]
        lines += [
            "",
            "```text",
            *(line.strip() for line in example.strip().splitlines()[1:]),
            "```",
        ]
        lines += _option_table([record for record in records[name] if len(users[record]) < 3])
    lines += ["", "## Shared options"]
    for names, options in shared.items():
        lines += ["", f"### For {', '.join(names)}", *_option_table(options)]
    return "\n".join(lines) + "\n"


def _option_records(command, root):
    context = click.Context(command, root)
    return [
        each.get_help_record(context) for each in command.params if isinstance(each, click.Option)
    ]


def _option_table(records):
    rows = [_row(f"`{flags}`", " ".join(meaning.split())) for flags, meaning in records]
    return ["", "| Option | Meaning |", "|---|---|", *rows] if rows else []


def _row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def tables_page():
    """Call it in a folder where the demo has run."""
    lines = [
        "# Tables",
        "",
        "Made from the code by `make docs`. These are the tables and views that each command keeps",
        "in its run's schema. Some options add others, which the page for that job describes.",
        "`robustsql steps` lists those of any run.",
    ]
    for command, samples in SAMPLES.items():
        rows = {}
        for options in samples:
            run = getattr(robustsql, command)(db="reference.duckdb", **options)
            described = run.sql(
                f"""
                with relations as (
                    select schema_name, table_name, comment from duckdb_tables()
                    union all
                    select schema_name, view_name, comment from duckdb_views()
                )
                select
                    table_name,
                    relations.comment,
                    string_agg(column_name, ', ' order by column_index)
                from relations join duckdb_columns() using (schema_name, table_name)
                where schema_name = '{run.name}' and database_name = 'workspace'
                group by all order by all
                """
            )
            for table, meaning, columns in described.itertuples(index=False):
                assert meaning, f"{command} keeps {table} without saying what one row is"
                rows.setdefault(table, _row(f"`{table}`", meaning, columns))
        lines += [
            "",
            f"## {command}",
            "",
            "| Table | Rows | Columns |",
            "|---|---|---|",
            *rows.values(),
        ]
    return "\n".join(lines) + "\n"


STUB_HEAD = """\
# Made from the options by `make docs`, for editors and type checkers.
from collections.abc import Callable, Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import duckdb
import pandas
from duckdb import DuckDBPyConnection

from robustsql.errors import RobustSQLError as RobustSQLError
from robustsql.workspace.run import Run as Run

__version__: str
"""


def stub():
    lines = [STUB_HEAD]
    for name in robustsql.__all__:
        if inspect.isfunction(function := getattr(robustsql, name)):
            signature = inspect.signature(function)
            parameters = list(map(_stub_parameter, signature.parameters.values()))
            kinds = [each.kind for each in signature.parameters.values()]
            if inspect.Parameter.KEYWORD_ONLY in kinds:
                parameters.insert(kinds.index(inspect.Parameter.KEYWORD_ONLY), "*")
            description = function.__doc__.replace("\\", "\\\\")
            lines += [
                f"def {name}(",
                *(f"    {each}," for each in parameters),
                f") -> {_stub_type(signature.return_annotation)}:",
                textwrap.indent(f'"""{description}\n"""', "    "),
                "",
            ]
    return "\n".join(lines)


def _stub_parameter(parameter):
    text = f"{parameter.name}: {_stub_type(parameter.annotation)}"
    if parameter.kind is parameter.VAR_KEYWORD:
        return f"**{text}"
    if parameter.default is parameter.empty:
        return text
    is_plain = isinstance(parameter.default, str | int | float | tuple | None)
    return f"{text} = {repr(parameter.default) if is_plain else '...'}"


def _stub_type(annotation):
    text = annotation if isinstance(annotation, str) else inspect.formatannotation(annotation)
    text = re.sub(r"\b_duckdb\.", "duckdb.", text)
    return re.sub(r"\b(robustsql|os|pathlib|collections|typing)\.(\w+\.)*", "", text)


if __name__ == "__main__":
    STUB.write_text(stub(), encoding="utf-8")
    (DOCS / "commands.md").write_text(commands_page(), encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        robustsql.demo()
        (DOCS / "tables.md").write_text(tables_page(), encoding="utf-8")
