"""What an executor can do. The driver asks this, and never which engine it has."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from robustsql.engine.values import Table


@dataclass(frozen=True)
class Abilities:
    """The defaults are DuckDB's."""

    # Only for a message that says what the engine cannot do.
    engine: str = "DuckDB"
    # The usable bits of its widest integer.
    word_bits: int = 127
    # How many of one machine's batches it takes at once.
    batch_scale: int = 1
    # Whether it spills lists and wide rows as it does other rows, so that they need no batches.
    spills_lists: bool = False
    keeps_row_order: bool = True
    has_bit_strings: bool = True
    # Whether it can unpivot a table, and parse text as JSON.
    reshapes_cells: bool = True
    # Whether its tables are in this process, as those of other runs and the user's code are.
    is_in_process: bool = True


class Storage(Protocol):
    """An engine's own way to read sources and to write output, in place of files and DuckDB."""

    def source_rows(
        self, source: object, label: str, table: str | None, query: str | None
    ) -> tuple[Table, str | None]:
        """The source's rows, and the schema in which to look for other tables."""

    def chosen_rows(
        self, rows: Table, condition: str | None, group: str | None, group_column: str
    ) -> Table:
        """The rows that meet a condition, with the value of an expression as a new column."""

    def check_output(self, path: Path) -> None:
        """Refuse a place where rows would be lost."""

    def drafted(self, rows: Table, path: Path) -> AbstractContextManager[str]:
        """Write a draft for the block to read. It is copied to `path` if the block ends well."""
