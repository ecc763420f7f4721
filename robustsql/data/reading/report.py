"""Tells the user what was understood of the source, and what was left out."""

from dataclasses import dataclass

from robustsql.data.reading.options import SourceOptions
from robustsql.data.reading.rows import GROUP, Rows
from robustsql.data.reading.shapes import Shape
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.printable import counted

_SEPARATOR_NAMES = {"\t": "tabs", " ": "spaces", ",": "commas", ";": "semicolons"}


@dataclass
class Report:
    """Only a run's first load speaks: `hide` loads its own output again, to check it."""

    sql: Executor
    options: SourceOptions

    def __post_init__(self) -> None:
        self._is_first = self.sql.fingerprint is None
        self._remarks: list[str] = []
        self._dropped: Table | None = None

    def remark(self, message: str) -> None:
        self._remarks.append(message)

    def drop(self, template: str, /, **params: object) -> None:
        """Record rows that were dropped or merged, each with its reason."""
        if self._is_first:
            self._dropped = self.sql.collect(template, "dropped_rows", **params)

    def nothing_read(self, kind: str, shape: Shape) -> RobustSQLError:
        reason = " that meet --where" if self.options.where else ""
        return RobustSQLError(f"{self.options.label} holds no {kind}{reason}. {_columns_of(shape)}")

    def without_times(self, shape: Shape, is_needed: bool) -> None:
        cause = f"The times in {str(shape.time)!r} are neither numbers nor dates such as 2024-01-31"
        if is_needed or vars(self.options)["time_col"]:
            raise RobustSQLError(
                f"{cause}, so their order is unknown. Convert them with --query, "
                "or give --time-col none."
            )
        self.remark(f"{cause}, so they are not used.")

    def tell(self, rows: Rows, shape: Shape, contents: str, fingerprint: str) -> None:
        if not self._is_first:
            return
        self.sql.fingerprint = fingerprint
        place = "standard input" if self.options.label == "-" else self.options.label
        if rows.table:
            place = f"{rows.table} in {place}"
        self.sql.note(f"Read {contents} from {place}.")
        self.sql.note(f"{_format_of(rows)}{_columns_of(shape)}")
        if rows.unfiltered:
            left_out = self.sql.value(
                "data/reading/rows/left_out", every=rows.unfiltered, kept=rows.view
            )
            self.sql.note(f"--where left out {counted(left_out, 'row')}.")
        if self._dropped and (
            totals := self.sql.rows("data/reading/rows/reasons", rows=self._dropped)
        ):
            reasons = ", ".join(f"{count:,} {reason}" for reason, count in totals)
            self.sql.note(f"Rows dropped or merged: {reasons}. They are in dropped_rows.")
        for remark in self._remarks:
            self.sql.note(remark)


def _format_of(rows: Rows) -> str:
    if rows.text is None:
        return ""
    dialect = rows.text.dialect
    facts = ["a header" if dialect.header else "no header"]
    if rows.text.form:
        facts = [f"the form of {rows.text.form}"]
    elif not rows.is_sheet:
        facts.append(f"{_SEPARATOR_NAMES.get(dialect.separator, dialect.separator)} between cells")
    if not dialect.encoding.startswith("utf-8"):
        facts.append(f"the encoding {dialect.encoding}")
    if dialect.holds_baskets and dialect.columns and not dialect.header:
        facts.append(f"{counted(len(dialect.columns), 'cell')} before the items on each line")
    if dialect.padding:
        facts.append(f"{dialect.padding} as padding")
    if dialect.title:
        facts.append(f"a title, {dialect.title[:40]!r}, which was skipped")
    return f"It has {'; '.join(facts)}. "


def _columns_of(shape: Shape) -> str:
    owner = "user" if shape.holds_ratings else "basket"
    if not shape.owner and shape.item:
        return "Each row is a basket."
    if shape.item:
        items = f"each in the lists of {shape.item}" if shape.item.is_list else shape.item.label
    else:
        kind = "column=value in" if shape.layout == "attributes" else "each of"
        items = f"{kind} {counted(len(shape.item_columns), 'column')}"
    roles = {
        owner: " + ".join(map(str, shape.owner)) or "the row's number",
        "item": items,
        "quantity": shape.quantity,
        "rating": shape.rating,
        "time": shape.time,
        "group": None if str(shape.group) == GROUP else shape.group,
    }
    return f"Columns: {', '.join(f'{role} = {name}' for role, name in roles.items() if name)}."
