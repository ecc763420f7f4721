"""Writes the source again, with some items deleted or inserted, and no sign of which."""

import os
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from robustsql.data.reading.paths import format_suffix
from robustsql.data.reading.rows import ROW_NUMBER, numbered
from robustsql.data.reading.shapes import shape_of
from robustsql.data.reading.source import open_rows
from robustsql.data.writing.output import (
    TABLE_SUFFIXES,
    Writing,
    atomic_file,
    check_output,
    check_suffix,
    copy_table,
)
from robustsql.data.writing.selection import TYPED_SUFFIXES, OptionsT, Selection
from robustsql.data.writing.text import write_like
from robustsql.engine import Executor, Name, Table
from robustsql.engine.urls import is_url
from robustsql.errors import RobustSQLError

TEXT_SUFFIXES = (".txt", ".dat")
DATABASE_SUFFIXES = (".db", ".ddb", ".sqlite", ".sqlite3")
DEFAULT_TABLE = "sanitized"


def check_edited_output(path: Path, options: Writing) -> None:
    """`check_output`, which also allows the source's own format."""
    suffixes = [*TABLE_SUFFIXES]
    source, query = (vars(options).get(name) for name in ("source", "query"))
    if isinstance(source, str | os.PathLike) and not query and not is_url(str(source)):
        own = format_suffix(Path(source))
        if own not in (*TYPED_SUFFIXES, *DATABASE_SUFFIXES):
            suffixes += sorted({own, *TEXT_SUFFIXES} - {*suffixes})
    check_output(path, options, suffixes)


@contextmanager
def edited_draft(
    sql: Executor,
    options: OptionsT,
    edits: Table,
    path: Path,
    left_out: Collection[str] = (),
    only_lines: bool = False,
) -> Iterator[OptionsT]:
    """Write a draft, and give the options that load it. It becomes `path` if the block ends well.

    `edits` is (basket_id, item_id, action), with 'delete' or 'insert'. For ratings, a basket is
    a user. The columns that are `left_out` are not written, nor with `only_lines` the rows that
    lack a basket or an item.
    """
    with ExitStack() as publication:
        with sql.throwaway(), open_rows(sql, options) as rows:
            selection = Selection(rows, shape_of(sql, rows, options), left_out)
            edited = _edited_rows(sql, selection, edits, only_lines)
            write = _folder_draft if sql.storage else _file_draft
            draft = publication.enter_context(write(sql, selection, edited, path))
        if rows.unfiltered:
            sql.note("Only the rows that meet --where are written, since only they were checked.")
        yield selection.options_for(options, draft)


@contextmanager
def _file_draft(sql: Executor, selection: Selection, edited: Table, path: Path) -> Iterator[object]:
    rows = selection.rows
    with atomic_file(path) as draft:
        if selection.keeps_dialect(path):
            write_like(sql, edited, selection, draft)
        else:
            if rows.text and rows.text.is_converted and format_suffix(path) not in TABLE_SUFFIXES:
                raise RobustSQLError(
                    f"This {rows.text.form} file cannot be written back in its own format, only "
                    "as a table of what was mined. End --out with .csv or .parquet."
                )
            check_suffix(path)
            in_order = sql.scratch_view("data/writing/edited/in_order", rows=edited)
            copy_table(sql, in_order, draft, rows.table or DEFAULT_TABLE)
        yield draft


@contextmanager
def _folder_draft(sql: Executor, _: Selection, edited: Table, path: Path) -> Iterator[object]:
    assert sql.storage
    in_order = sql.scratch_view("data/writing/edited/in_order", rows=edited)
    with sql.storage.drafted(in_order, path) as draft:
        yield draft


def _edited_rows(sql: Executor, selection: Selection, edits: Table, only_lines: bool) -> Table:
    """The source's rows after the edits, each with a number that puts it in order."""
    shape = selection.shape
    source = sql.scratch(
        "data/writing/edited/source_rows",
        rows=numbered(sql, selection.rows),
        shape=shape,
        left_out=[Name(each) for each in selection.left_out],
        only_lines=only_lines,
        only_latest=shape.time is not None and str(shape.time) in selection.left_out,
    )
    columns = [Name(name) for name in sql.columns(source) if name != ROW_NUMBER]
    has_inserts = sql.value("data/writing/edited/has_inserts", edits=edits)
    if has_inserts and (shape.holds_ratings or shape.layout == "attributes"):
        values = "Ratings" if shape.holds_ratings else "Attributes"
        raise RobustSQLError(f"{values} can be deleted, but not invented. Choose another --method.")
    if sql.value("data/writing/edited/has_ownerless", rows=source, shape=shape):
        edits = sql.scratch("data/writing/edited/ownerless_edits", edits=edits)
        sql.note(
            "An item that was deleted anywhere is also left out of rows with no basket or user."
        )
    params = {"rows": source, "shape": shape, "edits": edits}
    if shape.layout == "attributes":
        sql.note(
            "A deleted value is an empty cell, so a recipient can see which column was edited."
        )
        return sql.scratch("data/writing/edited/attribute_rows", **params)
    if shape.layout == "wide":
        absent, present = sql.row("data/writing/edited/wide_markers", rows=source, shape=shape)
        return sql.scratch(
            "data/writing/edited/wide_rows", **params, absent=absent, present=present
        )
    if shape.layout == "baskets":
        return sql.scratch("data/writing/edited/list_rows", **params, has_inserts=has_inserts)
    kept = sql.scratch("data/writing/edited/kept_rows", **params)
    if not has_inserts:
        return kept
    of_basket = sql.row(
        "data/writing/edited/basket_columns", rows=source, shape=shape, columns=columns
    )
    sides = list(zip(columns, of_basket, strict=True))
    return sql.scratch("data/writing/edited/grown_rows", **params, kept=kept, sides=sides)
