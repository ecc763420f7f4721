"""Options, declared once: each is a Python keyword, a CLI flag and a key of a run file."""

from __future__ import annotations

import dataclasses
import os
import re
import reprlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, Generic, Self, TypeVar, overload

from robustsql.errors import RobustSQLError

T = TypeVar("T")


@dataclass(frozen=True)
class Kind(Generic[T]):
    """A kind of value. `parse` takes typed text or a Python value, or raises ValueError."""

    metavar: str
    expected: str
    parse: Callable[[Any], T]
    choices: tuple[str, ...] = ()
    # What a Python caller gives, as an annotation.
    python_type: str = "str"


def _exact(value: object) -> Fraction:
    text = str(value).strip()
    # Fraction would spend minutes on the power of ten in "1e999999999".
    if re.search(r"e[-+]?\d{4}", text, re.IGNORECASE):
        raise ValueError
    if text.endswith("%"):
        return Fraction(text[:-1]) / 100
    typed = Fraction(text)
    # 2/3 arrives as 0.6666666666666666: take the simple fraction that the float stands for.
    simple = typed.limit_denominator(10**7)
    return simple if float(simple) == float(typed) else typed


def _bounded(
    metavar: str,
    expected: str,
    parse: Callable[[Any], T],
    allows: Callable[[Any], bool],
    python_type: str = "str",
) -> Kind[T]:
    def parse_within_bounds(value: object) -> T:
        parsed = parse(value)
        if not allows(parsed):
            raise ValueError
        return parsed

    return Kind(metavar, expected, parse_within_bounds, python_type=python_type)


def number(metavar: str, expected: str, allows: Callable[[Fraction], bool]) -> Kind[Fraction]:
    """An exact number that passes a test."""
    # Text is for a share, such as "5%".
    python_type = "float | str" if metavar == "SHARE" else "float"
    return _bounded(metavar, expected, _exact, allows, python_type)


def whole_number(least: int, most: int = 2**31 - 1) -> Kind[int]:
    expected = f"a whole number from {least} to {most:,}"
    return _bounded(
        "N", expected, lambda value: int(str(value)), lambda n: least <= n <= most, "int"
    )


def one_of(*choices: str) -> Kind[str]:
    expected = f"one of {', '.join(choices)}"
    kind = _bounded("|".join(choices), expected, lambda v: str(v).lower(), choices.__contains__)
    return dataclasses.replace(kind, choices=choices)


def text(metavar: str) -> Kind[str]:
    """A name or an id. A number is taken as its digits, so user 1 and user "1" are the same."""
    return _bounded(metavar, "a value that is not empty", str, bool, "str | int")


SHARE = number("SHARE", "a share from 0 to 1, such as 0.05 or 5%", lambda x: 0 <= x <= 1)
POSITIVE_SHARE = number(
    "SHARE", "a share above 0 and at most 1, such as 0.05 or 5%", lambda x: 0 < x <= 1
)
NON_NEGATIVE = number("X", "a number that is 0 or more", lambda x: 0 <= x < 10**9)
COUNT = whole_number(1)
PATH = _bounded(
    "FILE",
    "a file name",
    lambda v: Path(os.fspath(v)).expanduser(),
    lambda p: p.name,
    "str | PathLike[str]",
)
SWITCH = _bounded(
    "", "true or false", lambda value: value, lambda value: isinstance(value, bool), "bool"
)


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


class Option(Generic[T]):
    """A dataclass field that validates what it is given. None stands for the default."""

    def __init__(
        self, kind: Kind[Any], help: str, default: object, is_repeatable: bool = False
    ) -> None:
        self.kind = kind
        self.help = help
        self.default = default
        self.is_repeatable = is_repeatable

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return repr(self.default)

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> T: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else vars(instance)[self.name]

    def __set__(self, instance: object, given: object) -> None:
        value = self.default if given is self or given is None else given
        if self.is_repeatable:
            many = isinstance(value, Iterable) and not isinstance(value, str)
            values = list(value) if many else [value]  # type: ignore[call-overload]
            value = tuple(dict.fromkeys(map(self.parse, values or self.default)))  # type: ignore[arg-type]
        elif value is not None:
            value = self.parse(value)
        vars(instance)[self.name] = value

    def parse(self, value: object) -> object:
        try:
            if isinstance(value, list | tuple | set | dict):
                raise TypeError
            return self.kind.parse(value)
        except (ValueError, TypeError, ArithmeticError, RuntimeError):
            raise RobustSQLError(
                f"{flag_of(self.name)} must be {self.kind.expected}, not {reprlib.repr(value)}."
            ) from None


def option(kind: Kind[T], default: object, help: str) -> Option[T]:
    return Option(kind, help, default)


def optional(kind: Kind[T], help: str) -> Option[T | None]:
    return Option(kind, help, None)


def repeatable(kind: Kind[T], help: str, default: tuple[object, ...] = ()) -> Option[tuple[T, ...]]:
    return Option(kind, help, default, is_repeatable=True)


def switch(help: str, default: bool = False) -> Option[bool]:
    return Option(SWITCH, help, default)


def options_of(declared: type) -> list[Option[Any]]:
    """The options of a class: its own first, then those of its bases, in their order."""
    found: dict[str, Option[Any]] = {}
    for owner in declared.__mro__:
        for name, value in vars(owner).items():
            if isinstance(value, Option):
                found.setdefault(name, value)
    return list(found.values())


def percent(share: Fraction | float) -> str:
    """A share as it is shown in messages."""
    return f"{float(share) * 100:.4g}%"
