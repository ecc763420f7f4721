"""Baskets and ratings, in the one form that the hiding methods use."""

from dataclasses import dataclass, replace
from typing import Self

from robustsql.data.baskets import Baskets, Listed
from robustsql.data.ratings import Ratings
from robustsql.data.reading.rows import Rows, numbered
from robustsql.data.reading.shapes import Shape
from robustsql.engine import Executor, Table
from robustsql.hiding.columns import Columns


@dataclass(frozen=True)
class Dataset:
    """With ratings a basket is a user, who is mined as a set of likes and dislikes."""

    # (basket_id, item_id) in the source's ids, and `points` for ratings.
    lines: Table
    count: int
    # The lines with their values in the other covered columns, so with repeats.
    cells: Table
    names: Table | None = None
    # How many points make a rating of 1. None for baskets.
    unit: int | None = None
    columns: Columns = Columns()
    # The parts of a basket's id, if it has several.
    key_fields: tuple[str, ...] = ()
    # As in `Baskets`.
    listed: Listed | None = None

    @classmethod
    def of(cls, sql: Executor, loaded: Baskets | Ratings) -> Self:
        if isinstance(loaded, Baskets):
            return cls(loaded.lines, loaded.count, loaded.lines, loaded.names, listed=loaded.listed)
        lines = sql.scratch("hiding/data/rated_lines", ratings=loaded)
        return cls(lines, loaded.users.rows, lines, loaded.names, loaded.scale.unit)

    def with_columns(self, sql: Executor, rows: Rows, shape: Shape, columns: Columns) -> Self:
        cells = self.lines
        if columns.cells:
            cells = sql.scratch(
                "hiding/data/line_cells",
                lines=self.lines,
                rows=rows.view if shape.owner else numbered(sql, rows),
                shape=shape,
                cells=columns.cells,
            )
        key_fields = tuple(map(str, shape.owner)) if len(shape.owner) > 1 else ()
        return replace(self, cells=cells, columns=columns, key_fields=key_fields)

    @property
    def has_ratings(self) -> bool:
        return self.unit is not None

    @property
    def items(self) -> Table:
        """The smallest table that has each `item_id`."""
        return self.listed.item_counts if self.listed else self.lines

    def edited(self, sql: Executor, edits: Table, has_inserts: bool = False) -> Table:
        return edited_lines(sql, self.lines, edits, has_inserts) if edits.rows else self.lines

    def as_mined(self, sql: Executor, lines: Table, has_repeats: bool = False) -> Table:
        if not self.has_ratings:
            return lines
        return sql.scratch("hiding/data/verdicts", lines=lines, has_repeats=has_repeats)


def edited_lines(sql: Executor, lines: Table, edits: Table, has_inserts: bool) -> Table:
    return sql.scratch(
        "hiding/data/edited_lines", lines=lines, edits=edits, has_inserts=has_inserts
    )
