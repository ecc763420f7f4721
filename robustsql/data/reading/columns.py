"""The columns of a source, and how to find one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from robustsql.data.reading.lists import ListSyntax
from robustsql.data.reading.roles import candidates, plain
from robustsql.engine import Name
from robustsql.errors import MOST_CHOICES_LISTED, unknown

_KINDS = {
    "text": "VARCHAR",
    "enum": r"ENUM\(.*",
    "json": "JSON",
    "boolean": "BOOLEAN",
    "float": "FLOAT",
    "double": "DOUBLE",
    "number": r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DECIMAL.*",
    "time": "DATE|TIMESTAMP.*",
    "nested": r"(STRUCT|MAP|UNION)\(.*|.*\]",
}


@dataclass(frozen=True)
class Tidying:
    """What to take off a text file's ids, so that a stray space does not make a new one."""

    spaces: bool = False
    tabs: bool = False
    lookalikes: bool = False
    # What a spreadsheet writes for a failed look-up is no id.
    errors: bool = False
    point_zeros: bool = False


@dataclass(frozen=True)
class Column:
    """`kind` is the kind of its values, or of the values in its lists.

    It is the same column however its values are read.
    """

    # The name as an identifier, and as text.
    name: Name
    label: str
    kind: str = field(compare=False)
    is_list: bool = field(default=False, compare=False)
    # For a list that is written as text.
    syntax: ListSyntax | None = field(default=None, compare=False)
    # For dates that only the whole column shows how to read.
    time_formats: tuple[str, ...] = field(default=(), compare=False)
    tidying: Tidying = field(default=Tidying(), compare=False)

    def __str__(self) -> str:
        return self.label


def column_of(name: str, data_type: str, tidying: Tidying) -> Column:
    element = re.sub(r"\[\d*\]$", "", data_type)
    kinds = (kind for kind, pattern in _KINDS.items() if re.fullmatch(pattern, element, re.DOTALL))
    return Column(Name(name), name, next(kinds, "other"), element != data_type, tidying=tidying)


def given_column(columns: Sequence[Column], given: str) -> Column:
    """The column with this name, or at this position."""
    for spelling in (str, str.casefold, plain):
        found = [each for each in columns if spelling(str(each)) == spelling(given)]
        if len(found) == 1 and spelling(given):
            return found[0]
    if re.fullmatch("[0-9]{1,9}", given) and 1 <= int(given) <= len(columns):
        return columns[int(given) - 1]
    raise unknown("column", given, map(str, columns))


def known_column(columns: Iterable[Column], role: str) -> Column | None:
    """The one column whose name says that it has this role."""
    by_name = {str(each): each for each in columns}
    found = candidates(role, by_name)
    return by_name[found[0]] if len(found) == 1 else None


def listed(columns: Sequence[Column]) -> str:
    more = ", ..." if len(columns) > MOST_CHOICES_LISTED else ""
    return ", ".join(map(str, columns[:MOST_CHOICES_LISTED])) + more
