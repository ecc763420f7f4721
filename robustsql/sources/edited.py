"""Writes the source again, with some items deleted or inserted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from robustsql.engine import Executor, Table
from robustsql.sources.options import SourceOptions
from robustsql.sources.output import Writing, atomic_file, check_output, copy_table
from robustsql.sources.rows import column, open_rows

OptionsT = TypeVar("OptionsT", bound=SourceOptions)


def check_edited_output(path: Path, options: Writing) -> None:
    """`check_output`, which also allows the source's own format."""
    check_output(path, options)


@contextmanager
def edited_draft(sql: Executor, options: OptionsT, edits: Table, path: Path) -> Iterator[OptionsT]:
    """Write a draft, and give the options that load it. It becomes `path` if the block ends well.

    `edits` is (basket_id, item_id, action), with 'delete' or 'insert'. For ratings, a basket is
    a user. To discard the draft without an error, delete the file at the new options' `source`.
    """
    rows = open_rows(sql, options)
    basket = vars(options).get("basket_col") or vars(options).get("user_col")
    with atomic_file(path) as draft:
        edited = sql.scratch(
            "sources/output/edited_rows",
            rows=rows,
            edits=edits,
            basket=column(sql, rows, basket, 1),
            item=column(sql, rows, options.item_col, 2),
        )
        copy_table(sql, edited, draft)
        yield replace(options, source=draft, layout="long")  # type: ignore[arg-type]


def write_edited(sql: Executor, options: SourceOptions, edits: Table, path: Path) -> None:
    with edited_draft(sql, options, edits, path):
        pass
