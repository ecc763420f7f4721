"""Writes the source again, with some items deleted or inserted, and no sign of which."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.paths import format_suffix
from robustsql.data.reading.rows import ROW_NUMBER, Rows, numbered
from robustsql.data.reading.shapes import Shape, shape_of
from robustsql.data.reading.source import open_rows
from robustsql.data.writing.output import (
    TABLE_SUFFIXES,
    Writing,
    atomic_file,
    check_output,
    check_suffix,
    copy_table,
)
from robustsql.data.writing.text import write_like
from robustsql.engine import Executor, Name, Table
from robustsql.engine.urls import is_url
from robustsql.errors import RobustSQLError

OptionsT = TypeVar("OptionsT", bound=SourceOptions)

TEXT_SUFFIXES = (".txt", ".dat")
TYPED_SUFFIXES = tuple(each for each in TABLE_SUFFIXES if each not in (".csv", ".tsv"))
DATABASE_SUFFIXES = (".db", ".ddb", ".sqlite", ".sqlite3")
DEFAULT_TABLE = "sanitized"
# These find things in the source, and do not apply to a draft.
SOURCE_ONLY_OPTIONS = (
    "table",
    "query",
    "where",
    "skip_lines",
    "names",
    "names_id_col",
    "name_col",
    "category_col",
)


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
def edited_draft(sql: Executor, options: OptionsT, edits: Table, path: Path) -> Iterator[OptionsT]:
    """Write a draft, and give the options that load it. It becomes `path` if the block ends well.

    `edits` is (basket_id, item_id, action), with 'delete' or 'insert'. For ratings, a basket is
    a user. Rows that --where left out are not written: nothing has checked them.
    """
    with ExitStack() as publication:
        with sql.throwaway(), open_rows(sql, options) as rows:
            shape = shape_of(sql, rows, options)
            edited = _edited_rows(sql, rows, shape, edits)
            write = _folder_draft if sql.storage else _file_draft
            reading = publication.enter_context(write(sql, rows, shape, edited, path))
        _note_risks(sql, rows, shape)
        changes = {**dict.fromkeys(SOURCE_ONLY_OPTIONS), **reading}
        fields = {name: value for name, value in changes.items() if name in vars(options)}
        yield replace(options, **fields)


@contextmanager
def _file_draft(
    sql: Executor, rows: Rows, shape: Shape, edited: Table, path: Path
) -> Iterator[dict[str, object]]:
    with atomic_file(path) as draft:
        if rows.text and format_suffix(path) not in TYPED_SUFFIXES and not rows.is_queried:
            write_like(sql, edited, rows, draft)
            yield {"source": draft, **_reading_text(rows, shape)}
        else:
            check_suffix(path)
            in_order = sql.scratch_view("data/writing/edited/in_order", rows=edited)
            copy_table(sql, in_order, draft, rows.table or DEFAULT_TABLE)
            yield {"source": draft, **_reading_table(shape, draft)}


@contextmanager
def _folder_draft(
    sql: Executor, rows: Rows, shape: Shape, edited: Table, path: Path
) -> Iterator[dict[str, object]]:
    assert sql.storage
    in_order = sql.scratch_view("data/writing/edited/in_order", rows=edited)
    with sql.storage.drafted(in_order, path) as draft:
        yield {"source": draft, **_roles(shape)}


def _edited_rows(sql: Executor, rows: Rows, shape: Shape, edits: Table) -> Table:
    """The source's rows after the edits, each with a number that puts it in order."""
    source = sql.scratch("data/writing/edited/source_rows", rows=numbered(sql, rows))
    columns = [Name(name) for name in sql.columns(source) if name != ROW_NUMBER]
    has_inserts = sql.value("data/writing/edited/has_inserts", edits=edits)
    if has_inserts and shape.holds_ratings:
        raise RobustSQLError("Ratings can be deleted, but not invented. Choose another --method.")
    if sql.value("data/writing/edited/has_ownerless", rows=source, shape=shape):
        edits = sql.scratch("data/writing/edited/ownerless_edits", edits=edits)
        sql.note(
            "An item that was deleted anywhere is also left out of rows with no basket or user."
        )
    params = {"rows": source, "shape": shape, "edits": edits}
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


def _reading_text(rows: Rows, shape: Shape) -> dict[str, object]:
    """The options that pin a text file's reading, whatever the edits did to its first lines."""
    assert rows.text
    dialect = rows.text.dialect
    return {
        **_roles(shape),
        **({"item_col": None} if dialect.holds_baskets else {}),
        "separator": dialect.separator,
        "encoding": dialect.encoding,
        "header": dialect.header is not None,
    }


def _reading_table(shape: Shape, draft: Path) -> dict[str, object]:
    separator = "\t" if format_suffix(draft) == ".tsv" else ","
    return {**_roles(shape), "separator": separator, "encoding": "utf-8", "header": True}


def _roles(shape: Shape) -> dict[str, object]:
    owner = [str(each) for each in shape.owner]
    roles: dict[str, object] = {"layout": shape.layout, "item_col": shape.item and str(shape.item)}
    if not shape.holds_ratings:
        return {**roles, "basket_col": owner}
    return {
        **roles,
        "user_col": next(iter(owner), None),
        "rating_col": shape.rating and str(shape.rating),
        "time_col": str(shape.time or "none"),
    }


def _note_risks(sql: Executor, rows: Rows, shape: Shape) -> None:
    used = (*shape.owner, shape.item, *shape.item_columns, shape.rating, shape.time)
    if any(column.name not in [each.name for each in used if each] for column in rows.columns):
        sql.note("Other columns are copied as they are: a line number or a total may show an edit.")
    if rows.unfiltered:
        sql.note("Only the rows that meet --where are written, since only they were checked.")
