"""What the first values of a column are like. Every guess at a source rests on these."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

# Fewer rows than this fall into a pattern by chance.
ENOUGH_ROWS = 20
# The same, for the stronger pattern of counting up by one.
ENOUGH_TO_COUNT = 5
# Titles, totals and slips aside, this share of a table's rows are alike.
NEARLY_ALL = 0.9
# As seconds since 1970 this is 1973, and more than any rating or quantity.
EARLIEST_TIMESTAMP = 10**8
USUAL_TOP_RATING = 10

NUMBER = re.compile(r"[-+]?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d+)?", re.IGNORECASE)
# These two are as in macros/cell_values.sql, which reads all the rows.
MISSING = frozenset(("", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "\\n"))
FLAG = re.compile(r"[01]([.,]0+)?|true|false|yes|no|[tfynx]|", re.IGNORECASE)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}([ T]\d.*)?")
NUMBERED = re.compile(r"(\D*)(\d{1,18})")
_ASIN = re.compile(r"B[0-9][0-9A-Z]{8}")


def share(flags: Iterable[object]) -> float:
    counts = Counter(map(bool, flags))
    return counts[True] / max(counts.total(), 1)


@dataclass(frozen=True)
class Values:
    """Cells as text, without the spaces around them. A null is empty."""

    cells: Sequence[str]

    @cached_property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell.lower() not in MISSING]

    @cached_property
    def numbers(self) -> list[float]:
        return [float(cell.replace(",", ".")) for cell in self.filled if NUMBER.fullmatch(cell)]

    @property
    def are_numbers(self) -> bool:
        """One stray word does not make a column of numbers a column of text."""
        return 2 * len(self.numbers) > len(self.filled)

    @property
    def are_flags(self) -> bool:
        return all(map(FLAG.fullmatch, set(self.filled)))

    @property
    def are_words(self) -> bool:
        return not (self.are_flags or self.are_numbers or self.are_dates)

    @property
    def are_dates(self) -> bool:
        return share(map(_DATE.fullmatch, self.filled)) > 1 / 2

    @property
    def are_times(self) -> bool:
        return self.are_dates or (self.are_numbers and min(self.numbers) >= EARLIEST_TIMESTAMP)

    @property
    def could_be_ratings(self) -> bool:
        return self.are_numbers and 0 < max(self.numbers) <= USUAL_TOP_RATING

    @property
    def could_be_quantities(self) -> bool:
        """Most counts are 1, or far below the highest. Ratings spread over their scale."""
        top = max(self.numbers, default=0)
        is_one = 1 / 2 < share(number == 1 for number in self.numbers) < 1
        is_low = share(0 < number * USUAL_TOP_RATING < top for number in self.numbers) > 1 / 2
        return (is_one and min(self.numbers) > 0) or is_low

    @property
    def are_product_codes(self) -> bool:
        """Amazon's, which for a book is its ISBN."""
        return share(_ASIN.fullmatch(cell) or _is_isbn(cell) for cell in self.filled) >= NEARLY_ALL

    @property
    def has_gaps(self) -> bool:
        return len(self.filled) < len(self.cells) or 0 in self.numbers

    @property
    def is_unique(self) -> bool:
        return len(set(self.filled)) == len(self.filled)

    @property
    def is_grouped(self) -> bool:
        """Whether equal values stand together, as a basket's id does over its rows."""
        runs = 1 + sum(above != below for above, below in pairwise(self.cells))
        return runs <= NEARLY_ALL * len(self.cells) and len(set(self.cells)) >= NEARLY_ALL * runs

    @property
    def stem(self) -> str | None:
        """What comes before the number in every cell, as T does in T100, T200."""
        stems = {found and found[1] for found in map(NUMBERED.fullmatch, self.cells)}
        return stems.pop() if len(stems) == 1 else None

    @property
    def steps(self) -> set[int]:
        """The differences between the numbers of cells that have one stem."""
        if self.stem is None:
            return set()
        numbers = [int(cell.removeprefix(self.stem)) for cell in self.cells]
        return {below - above for above, below in pairwise(numbers)}

    @property
    def counts_rows(self) -> bool:
        enough = ENOUGH_TO_COUNT if self.steps == {1} else ENOUGH_ROWS
        return len(self.cells) >= enough and min(self.steps, default=0) > 0


def _is_isbn(cell: str) -> bool:
    if not re.fullmatch(r"[0-9]{9}[0-9X]", cell):
        return False
    return sum(at * "0123456789X".index(digit) for at, digit in enumerate(cell, 1)) % 11 == 0
