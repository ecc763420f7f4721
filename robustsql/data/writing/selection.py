"""The columns of a source that are written, and how a file of them is read again."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import TypeVar

from robustsql.data.reading.again import reading_again, roles_again
from robustsql.data.reading.columns import Column
from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.paths import format_suffix
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape
from robustsql.data.writing.output import TABLE_SUFFIXES

OptionsT = TypeVar("OptionsT", bound=SourceOptions)

TYPED_SUFFIXES = tuple(each for each in TABLE_SUFFIXES if each not in (".csv", ".tsv"))
# These find things in the source, and do not apply to a file that was written from it.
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
DIALECT_OPTIONS = ("separator", "encoding", "header")


@dataclass(frozen=True)
class Selection:
    rows: Rows
    shape: Shape
    # The names of the columns that are not written.
    left_out: Collection[str] = ()

    @property
    def labels(self) -> list[str]:
        return [each.label for each in self.rows.columns if each.label not in self.left_out]

    def keeps_dialect(self, file: PurePath) -> bool:
        """Whether a file is written as the source's text was. Else it is a table with a header."""
        text = self.rows.text
        is_as_written = text and not (text.is_converted or self.rows.is_queried)
        return bool(is_as_written) and format_suffix(file) not in TYPED_SUFFIXES

    def options_for(self, options: OptionsT, file: object, is_ours: bool = True) -> OptionsT:
        """The options that read a file of these columns as the source was read.

        Unless it was written just now, its separator and encoding are left to be found.
        """
        path, shape = PurePath(str(file)), self._shape_in(PurePath(str(file)))
        if self.keeps_dialect(path):
            pinned = reading_again(self.rows, shape)
        else:
            separator = "\t" if format_suffix(path) == ".tsv" else ","
            dialect = dict(zip(DIALECT_OPTIONS, (separator, "utf-8", True), strict=True))
            pinned = roles_again(shape) | dialect
        if not is_ours and self.rows.has_names:
            pinned = {name: pinned[name] for name in pinned if name not in DIALECT_OPTIONS}
        changes = {**dict.fromkeys(SOURCE_ONLY_OPTIONS), **pinned, "source": file}
        return replace(
            options, **{name: changes[name] for name in changes if name in vars(options)}
        )

    def twin_in(self, written: Rows, column: Column) -> Column | None:
        """One of these columns in a file that was written, if that has it."""
        if written.has_names:
            return next((each for each in written.columns if each.label == column.label), None)
        return next(iter(written.columns[self.labels.index(column.label) :]), None)

    def _shape_in(self, file: PurePath) -> Shape:
        """With no header a column goes by its position, which leaving out others can move."""
        by_position = self.keeps_dialect(file) and not self.rows.has_names

        def placed(column: Column | None) -> Column | None:
            if column is None or column.label in self.left_out:
                return None
            place = self.labels.index(column.label) + 1
            return replace(column, label=str(place)) if by_position else column

        shape = self.shape
        return replace(
            shape,
            owner=tuple(filter(None, map(placed, shape.owner))),
            item=placed(shape.item),
            rating=placed(shape.rating),
            time=placed(shape.time),
        )
