"""Lists that are written out in one cell: [1, 2], {a,b}, 'tea, jam' or '11 12'."""

import re
from collections import defaultdict
from dataclasses import dataclass

from robustsql.data.reading.values import Values, share

# Where two are as frequent the first parts the items, and the other is part of their names.
_SEPARATORS = ("\n", "|", ";", ",", "\N{FULLWIDTH COMMA}", "\N{IDEOGRAPHIC COMMA}")
# These are in many names too, so most cells must have one.
_JOINERS = (" + ", " / ", " & ")
_BRACKETS = {"[": "]", "{": "}", "(": ")", "c(": ")", "frozenset({": "})"}
_QUOTED = re.compile(r"""(?<!\w)(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")""")


@dataclass(frozen=True)
class ListSyntax:
    separator: str = ","
    # These four are for a list in brackets. `gap` follows each separator.
    opening: str = ""
    closing: str = ""
    gap: str = ""
    quote: str = ""
    # Whether it holds lists or records, and not items.
    is_nested: bool = False


def bracketed_syntax(values: Values) -> ListSyntax | None:
    for opening, closing in _BRACKETS.items():
        insides = [
            cell[len(opening) : -len(closing)].strip()
            for cell in values.filled
            if cell.startswith(opening) and cell.endswith(closing)
        ]
        if 2 * len(insides) <= len(values.filled):
            continue
        outlines = [_QUOTED.sub("\0", inside) for inside in insides]
        separator = _usual_separator(outlines) or ","
        is_spaced = any(re.fullmatch(r"[\0\d]+(\s+[\0\d]+)+", each) for each in outlines)
        if is_spaced and not any(separator in each for each in outlines):
            # As NumPy prints an array.
            separator = " "
        has_several = any(separator in each for each in outlines)
        if opening != "[" and not (has_several or "\0" in outlines):
            # A GUID in braces is no list.
            return None
        firsts = [inside[0] for inside in insides if inside]
        quote = max("'\"", key=firsts.count)
        return ListSyntax(
            separator,
            opening,
            closing,
            gap=" " * any(f"{separator} " in each for each in outlines if separator != " "),
            quote=quote if firsts and all(first in "'\"" for first in firsts) else "",
            is_nested=share(re.match(r"[\[{(]|\0\s*:", each) for each in outlines) > 1 / 2,
        )
    return None


def joined_syntax(values: Values) -> ListSyntax | None:
    """How the cells would split, if they are lists. Words are split only if they recur."""
    if separator := _usual_separator(values.filled):
        return ListSyntax(separator)
    for joiner in map(ListSyntax, _JOINERS):
        if share(joiner.separator in cell for cell in values.filled) > 1 / 2:
            return joiner
    lengths = {len(cell.split()) for cell in values.filled}
    spaced = ListSyntax(" ")
    is_numbers = all(re.fullmatch(r"[\d.\s]+", cell) for cell in values.filled)
    is_spaced = max(lengths, default=0) > 1 and (is_numbers or are_mixed(values, spaced))
    return spaced if is_spaced else None


def parts_recur(values: Values, syntax: ListSyntax) -> bool:
    return any(len(places) > 1 for places in _places(values, syntax))


def are_mixed(values: Values, syntax: ListSyntax) -> bool:
    """Whether most parts recur in other places, as items do and the words of a name do not."""
    places = _places(values, syntax)
    return share(len(set(each)) > 1 for each in places for _ in each) > 1 / 2


def _places(values: Values, syntax: ListSyntax) -> list[list[int]]:
    """For each part, its place in each of the distinct cells that have it."""
    places = defaultdict(list)
    for cell in set(values.filled):
        for place, part in enumerate(filter(None, map(str.strip, cell.split(syntax.separator)))):
            places[part].append(place)
    return list(places.values())


def _usual_separator(cells: list[str]) -> str | None:
    counts = {each: sum(each in cell for cell in cells) for each in _SEPARATORS}
    return next((each for each in counts if 2 * counts[each] > max(counts.values())), None)
