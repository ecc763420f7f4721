"""Finds the baskets of a release with no ids in the source, by their order and their items.

Line numbers will not do: either file may start first, and each emptied basket moves the rest up.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from robustsql.engine import Executor
from robustsql.hiding.datasets import Dataset

Listed = Sequence[Sequence[str]]

# Unless both files start together, fewer baskets than this could fit by chance.
LEAST_OVERLAP = 20
# A start is given up once the skipped baskets outnumber the matched ones by this many.
MOST_EXCESS = 10


def aligned(sql: Executor, release: Dataset, source: Dataset) -> Dataset:
    """The release under the source's basket ids, or as it is if the two do not overlap."""
    released, baskets = (
        [items for (items,) in sql.rows("hiding/releases/listed_baskets", lines=each.lines)]
        for each in (release, source)
    )
    for starts in chain(
        ((start, 0) for start in range(len(released))),
        ((0, start) for start in range(1, len(baskets))),
    ):
        if (skipped := _skipped(released, baskets, *starts)) is not None:
            cells = sql.scratch(
                "hiding/releases/renumbered_cells",
                cells=release.cells,
                lines=source.lines,
                release_start=starts[0],
                source_start=starts[1],
                skipped=skipped,
            )
            return replace(release, cells=cells)
    return release


def _skipped(released: Listed, baskets: Listed, first: int, start: int) -> list[int] | None:
    """The places of the source's baskets that the release lacks, if it fits from these two on."""
    matched = 0
    skipped: list[int] = []
    lacking: set[str] = set()
    for place in range(start, len(baskets)):
        if first + matched == len(released) or len(skipped) > matched + MOST_EXCESS:
            break
        items, kept = set(baskets[place]), released[first + matched]
        if items.issuperset(kept):
            matched += 1
            lacking |= items.difference(kept)
        else:
            skipped.append(place)
            lacking |= items if matched else set()
    if matched <= len(skipped) or ((first or start) and matched < LEAST_OVERLAP):
        return None
    # A release lacks lines of a few items only. Baskets that fit by chance lack all sorts.
    lines = Counter(item in lacking for kept in released[first : first + matched] for item in kept)
    return skipped if lines[False] > lines[True] else None
