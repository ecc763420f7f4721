"""The columns of a source that are written, and how a file of them is read again."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import TypeVar

from robustsql.data.reading.columns import Column
from robustsql.data.reading.options import NO_COLUMN, SourceOptions
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.shapes import Shape

OptionsT = TypeVar("OptionsT", bound=SourceOptions)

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


@dataclass(frozen=True)
class Selection:
    rows: Rows
    shape: Shape
    # The names of the columns that are not written.
    left_out: Collection[str] = ()

    @property
    def columns(self) -> list[Column]:
        return [each for each in self.rows.columns if str(each) not in self.left_out]

    def options_for(self, options: OptionsT, file: object, **pinned: object) -> OptionsT:
        """The options that read a file of these columns as the source was read."""
        changes = {**dict.fromkeys(SOURCE_ONLY_OPTIONS), **self._roles(), "source": file, **pinned}
        return replace(
            options, **{name: changes[name] for name in changes if name in vars(options)}
        )

    def twin_in(self, written: Rows, column: Column) -> Column | None:
        """One of these columns in a file that was written, if that has it."""
        if self.rows.has_names:
            return next((each for each in written.columns if str(each) == str(column)), None)
        return next(iter(written.columns[self.columns.index(column) :]), None)

    def _roles(self) -> dict[str, object]:
        shape, text = self.shape, self.rows.text
        is_line_a_basket = text and text.dialect.holds_baskets and not self.rows.is_queried
        owner = [self._place(each) for each in shape.owner]
        return {
            "layout": shape.layout,
            "item_col": None if is_line_a_basket else self._place(shape.item),
            "basket_col": None if shape.holds_ratings else owner,
            "user_col": next(iter(owner), None) if shape.holds_ratings else None,
            "rating_col": self._place(shape.rating) if shape.holds_ratings else None,
            "time_col": self._place(shape.time) or NO_COLUMN,
            "not_rated": shape.not_rated if shape.holds_ratings else None,
        }

    def _place(self, column: Column | None) -> str | None:
        """Its name, or with no header its position, which leaving out others may have moved."""
        if column is None or str(column) in self.left_out:
            return None
        is_named = self.rows.has_names or not self.rows.text
        return str(column if is_named else self.columns.index(column) + 1)
