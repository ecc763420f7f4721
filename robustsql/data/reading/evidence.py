"""The values that bear a reading out. The first rows suggest a fact, and all rows confirm it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from robustsql.data.reading.columns import Column
from robustsql.data.reading.rows import Rows
from robustsql.data.reading.values import ENOUGH_ROWS, NEARLY_ALL, Values
from robustsql.engine import Executor
from robustsql.errors import RobustSQLError

SAMPLE_ROWS = 1000
# A table with a column per item gives fewer rows.
SAMPLE_CELLS = 50_000
# Enough that a user comes again in a file that is ordered by item.
TIMED_ROWS = 20_000
_SLASHED_DATE = re.compile(r"\d{1,2}[-/]\d{1,2}[-/](\d{4}|\d\d)( .*)?")
_TIMES_OF_DAY = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")
_SHORTENED = re.compile(r"[1-9]([.,]\d{1,5})?E\+1\d")


@dataclass
class Evidence:
    sql: Executor
    rows: Rows

    @cached_property
    def first_rows(self) -> list[list[str]]:
        columns = self.rows.columns
        most = max(ENOUGH_ROWS, min(SAMPLE_ROWS, SAMPLE_CELLS // max(len(columns), 1)))
        found = self.sql.rows(
            "data/reading/evidence/first_rows", rows=self.rows.view, columns=columns, most=most
        )
        texts = ([(cell or "").strip() for cell in cells] for (cells,) in found)
        return list(filter(any, texts))

    @cached_property
    def _values(self) -> dict[str, Values]:
        return {
            column.label: Values([row[at] for row in self.first_rows])
            for at, column in enumerate(self.rows.columns)
        }

    def __getitem__(self, column: Column) -> Values:
        return self._values[column.label]

    def is_empty(self, column: Column) -> bool:
        return not any(self[column].cells) and not self._counts(column)[0]

    def is_key(self, *columns: Column) -> bool:
        """Whether no two rows have the same values here."""
        keys = [
            key for key in zip(*(self[each].cells for each in columns), strict=True) if all(key)
        ]
        if len(set(keys)) < len(keys):
            return False
        filled, distinct = self._counts(*columns)
        return filled == distinct

    def has_visits(self, user: Column, day: Column) -> bool:
        """Whether users come on several days, and take several items on each."""
        (filled, visits), (_, users) = self._counts(user, day), self._counts(user)
        return users < visits <= filled * 2 / 3

    def same_day_share(self, column: Column, time: Column) -> float | None:
        """How often two rows with one value here are of one day. None if too few can tell."""
        pairs, same_day = self._ask("same_day_share", field=column, time=time, most=TIMED_ROWS)
        return same_day / pairs if pairs >= ENOUGH_ROWS**2 else None

    def shared_ids(self, owner: Column, other: Column, is_day: bool) -> float:
        """The share of the first few owners that have several values, or days, in all the rows."""
        ids = list(dict.fromkeys(self[owner].filled))[:ENOUGH_ROWS]
        if len(ids) < 2:
            return 0
        (shared,) = self._ask("shared_ids", owner=owner, ids=ids, field=other, is_day=is_day)
        return shared / len(ids)

    def is_grid(self, owner: Sequence[Column], item: Column) -> bool:
        """Whether nearly each of several owners has a row for each of several items."""
        sides = (owner, [item], [*owner, item])
        owners, items, pairs = (
            len(set(zip(*(self[each].cells for each in side), strict=True))) for side in sides
        )
        # The first rows may end in the middle of an owner's, or of an item's.
        if 2 * pairs < owners * items:
            return False
        owners, items, pairs = (self._counts(*side)[1] for side in sides)
        return min(owners, items) > 1 and pairs >= NEARLY_ALL * owners * items

    def has_one_value(self, rating: Column, not_rated: str | None) -> bool:
        if not_rated is None and len(set(self[rating].numbers)) > 1:
            return False
        return bool(self._ask("has_one_value", rating=rating, not_rated=not_rated)[0])

    def as_ids(self, column: Column) -> Column:
        """A text file's column, in which 200.0 is 200 unless all its numbers are written so."""
        text = self.rows.text
        if not text or column.kind != "text":
            return column
        cells = self[column].filled
        if shortened := next(filter(_SHORTENED.fullmatch, cells), None):
            raise RobustSQLError(
                f"A spreadsheet has rounded the ids in {str(column)!r}, as in {shortened}. "
                "Export them again as text, or choose another column."
            )
        if not text.marks.point_zeros or (
            any(cell.endswith(".0") for cell in cells)
            and not (column.is_list or self._ask("has_whole_numbers", field=column)[0])
        ):
            return column
        return replace(column, tidying=replace(column.tidying, point_zeros=True))

    def as_times(self, column: Column) -> Column:
        """The column, with the formats of dates such as 13/01/2024 if a day above 12 tells."""
        first = next(iter(self[column].filled), "") if column.kind == "text" else ""
        if not (date := _SLASHED_DATE.fullmatch(first)):
            return column
        is_day_first, is_day_second = self._ask("day_places", field=column)
        if is_day_first == is_day_second:
            return column
        day = ("%d/%m/" if is_day_first else "%m/%d/") + ("%Y" if len(date[1]) == 4 else "%y")
        return replace(column, time_formats=tuple(day + each for each in _TIMES_OF_DAY))

    def _counts(self, *columns: Column) -> tuple[int, int]:
        filled, distinct = self._ask("key_counts", columns=columns)
        return filled, distinct

    def _ask(self, template: str, **params: object) -> tuple[int, ...]:
        return self.sql.row(f"data/reading/evidence/{template}", rows=self.rows.view, **params)
