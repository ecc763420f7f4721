"""Fetches the few rows that a report shows, with item names and the SQL that found them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from robustsql.engine import Executor, Name, templates
from robustsql.workspace.records import RunRecord
from robustsql.workspace.tables import ITEM_COLUMNS, run_table, table_names, typed_columns

Row = dict[str, Any]

# A browser lays out and filters this many rows within a second or so.
MOST_WHOLE_ROWS = 10_000
# A larger table is incomplete in any case, and fewer rows keep its page light.
ROWS_OF_A_CUT_TABLE = 1_000


@dataclass(frozen=True)
class Item:
    """Two items may share a name, so the id stays with it."""

    id: str
    name: str

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Rows:
    """A query's result. `total` is the size of the `table` that the rows were picked from."""

    columns: Sequence[str]
    rows: Sequence[Row]
    sql: str
    meaning: str
    table: str | None = None
    total: int = 0

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def filled_columns(self) -> list[str]:
        return [name for name in self.columns if any(row[name] is not None for row in self.rows)]

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self.rows]

    def by(self, name: str) -> dict[Any, "Rows"]:
        """The rows for each value of a column, in the order in which the values first come."""
        return {
            value: replace(self, rows=[row for row in self.rows if row[name] == value])
            for value in dict.fromkeys(self.column(name))
        }


class Reader:
    def __init__(self, sql: Executor, run: RunRecord) -> None:
        self.sql = sql
        self.run = run
        names = table_names(sql, run.name)
        self.tables = {name: run_table(sql, run.name, name) for name in names}

    def size(self, table: str) -> int:
        return int(self.sql.value("workspace/row_count", rows=self.tables[table]))

    def columns(self, table: str) -> list[str]:
        return list(self.sql.columns(self.tables[table]))

    def query(self, template: str, /, **params: object) -> Rows:
        """Run a template of sql/reports. Each table of the run is a variable there."""
        template, params = f"reports/{template}", {**self.tables, **params}
        view = self.sql.scratch_view(template, **params)
        columns = list(self.sql.columns(view))
        found = self.sql.rows("reports/cells", rows=view, columns=typed_columns(self.sql, view))
        rows = [dict(zip(columns, row, strict=True)) for row in found]
        # On a command line, an opening comment would be taken for an option.
        text = re.sub(r"\A(--.*\n)+", "", templates.render(template, params))
        return Rows(columns, self._named(rows), text, templates.description(template))

    def first(
        self,
        table: str,
        columns: Sequence[str] = (),
        order: Sequence[str] = (),
        most: int | None = None,
    ) -> Rows:
        """A table's first rows. "-" marks a descending column, and ties break left to right."""
        types, total = self.sql.columns(self.tables[table]), self.size(table)
        columns = columns or list(types)
        keys = {key.removeprefix("-"): key.startswith("-") for key in order}
        keys |= {column: False for column in columns if column not in keys}
        rows = self.query(
            "first_rows",
            table=self.tables[table],
            columns=[Name(column) for column in columns],
            order=[
                {
                    "column": Name(key),
                    "is_descending": down,
                    "is_text_id": key.endswith("_id") and types[key] == "VARCHAR",
                }
                for key, down in keys.items()
            ],
            most_rows=most or (total if total <= MOST_WHOLE_ROWS else ROWS_OF_A_CUT_TABLE),
        )
        return replace(rows, table=table, total=total)

    def _named(self, rows: list[Row]) -> list[Row]:
        ids = {
            each
            for row in rows
            for column in ITEM_COLUMNS & row.keys()
            for each in (row[column] if isinstance(row[column], list) else [row[column]])
            if isinstance(each, str)
        }
        names: dict[str, str] = {}
        # Categories that were mined in place of the items are names already.
        if ids and "item_names" in self.tables and not self.run.options.get("by_category"):
            names = dict(self.sql.rows("reports/item_labels", ids=sorted(ids), **self.tables))

        def named(value: object) -> object:
            if isinstance(value, list):
                return tuple(map(named, value))
            return Item(value, names.get(value, value)) if isinstance(value, str) else value

        return [
            {key: named(value) if key in ITEM_COLUMNS else value for key, value in row.items()}
            for row in rows
        ]
