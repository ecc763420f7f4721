"""Text for a terminal or a report: a user's made safe to show, and counts and lists in words."""

import re
from collections.abc import Iterable

# Control characters, which drive a terminal, the marks that reorder or break a line, and what
# XML forbids.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def plain(text: str, allowed: str = "") -> str:
    """The text with each character that a terminal would act on spelt out, such as \\x1b."""
    return _UNPRINTABLE.sub(
        lambda found: found[0] if found[0] in allowed else ascii(found[0])[1:-1], text
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(things: Iterable[object]) -> str:
    *first, last = [str(each) for each in things] or [""]
    return f"{', '.join(first)} and {last}" if first else last
