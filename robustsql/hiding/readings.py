"""The ways in which a recipient can read the written file as baskets. The proof mines each.

A reading picks a column for the baskets and one for the items, a way to spell the items, a group
of rows, and whether earlier releases are stacked on. Every combination is one.
"""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from robustsql.engine import Executor, Name, Table
from robustsql.hiding.columns import Cell
from robustsql.hiding.datasets import Dataset
from robustsql.hiding.releases import Earlier
from robustsql.hiding.secrets import Secrets

Stacking = Literal["alone", "stacked", "stacked apart"]


@dataclass(frozen=True)
class Spelling:
    label: str
    is_trimmed: bool = False
    is_folded: bool = False
    # As pandas and spreadsheets do, which take 007 for 7.
    drops_zeros: bool = False


EXACT = Spelling("exact")
SPELLINGS = (
    EXACT,
    Spelling("trimmed", is_trimmed=True),
    Spelling("any case", is_folded=True),
    Spelling("trimmed, any case", is_trimmed=True, is_folded=True),
    Spelling("no leading zeros", is_trimmed=True, is_folded=True, drops_zeros=True),
)


@dataclass(frozen=True)
class Reading:
    """With the defaults, it is the plain one: the data as it was loaded."""

    secrets: Secrets
    item: Cell | None = None
    spelling: Spelling = EXACT
    basket: Cell | None = None
    # "stacked apart" keeps two baskets apart that only happen to share an id.
    releases: Stacking = "alone"
    group_id: str | None = None
    is_plain: bool = True

    @property
    def has_plain_baskets(self) -> bool:
        """A column of names may have gaps, and a basket with no name is not seen."""
        is_whole = self.releases == "alone" and self.group_id is None
        return is_whole and not (self.basket or self.item or self.spelling.is_trimmed)

    @property
    def item_column(self) -> Name:
        return self.item.name if self.item else Name("item_text")


class Readings:
    def __init__(
        self, sql: Executor, data: Dataset, secrets: Secrets, earlier: Earlier | None
    ) -> None:
        self.sql, self.data, self.earlier = sql, data, earlier
        self.plain = Reading(secrets)
        releases = earlier.releases if earlier else ()
        self._every_line = sql.scratch_view(
            "hiding/readings/every_line",
            data=data,
            earlier=earlier and earlier.lines,
            releases=releases,
            unit=math.lcm(data.unit or 1, *(each.unit or 1 for each in releases)),
        )
        # The readings that differ only in what they take for an item.
        self.namings = list(self._namings())
        self.all = [self.plain, *self._others()]

    def links(self, reading: Reading) -> Table:
        return self.sql.scratch_view(
            "hiding/readings/links",
            reading=reading,
            column=reading.item_column,
            data=self.data,
            every_line=self._every_line,
        )

    def _namings(self) -> Iterator[Reading]:
        columns = self.data.columns
        has_others = self.earlier or columns.keys or columns.group
        secrets = self.plain.secrets
        for item in (None, *columns.item_names):
            for spelling in self._spellings(item):
                reading = Reading(secrets, item, spelling, is_plain=False)
                if (item or spelling != EXACT or has_others) and (
                    renamed := secrets.renamed(self.sql, self._names(reading))
                ):
                    yield replace(reading, secrets=renamed)

    def _spellings(self, item: Cell | None) -> list[Spelling]:
        """Those that merge items which no gentler one does."""
        is_plain = not (item or self.earlier)
        if is_plain and self.sql.columns(self.data.lines)["item_id"] != "VARCHAR":
            return [EXACT]
        exact, trimmed, folded, both, unpadded = self.sql.row(
            "hiding/readings/spelling_counts",
            lines=self.data.items if is_plain else self._every_line,
            column=Name("item_id") if is_plain else item.name if item else Name("item_text"),
            spellings=SPELLINGS,
        )
        merges = (
            True,
            trimmed < exact,
            folded < exact,
            both < min(trimmed, folded),
            unpadded < both,
        )
        return [each for each, is_new in zip(SPELLINGS, merges, strict=True) if is_new]

    def _names(self, naming: Reading) -> dict[str, list[str]]:
        names = defaultdict(list)
        for item, name in self.sql.rows(
            "hiding/readings/secret_names", items=naming.secrets.items, **self._params(naming)
        ):
            names[item].append(name)
        return names

    def _others(self) -> Iterator[Reading]:
        """Whole files come first, since edits for them often hide a group's rules too."""
        readings = [
            replace(naming, basket=basket, releases=releases, group_id=group_id)
            for naming in self.namings
            for group_id, basket in product(self._groups(naming), (None, *self.data.columns.keys))
            for releases in self._stackings(basket)
        ]
        for reading in sorted(readings, key=lambda each: each.group_id is not None):
            if replace(reading, secrets=self.plain.secrets, is_plain=True) != self.plain:
                yield reading

    def _groups(self, naming: Reading) -> list[str | None]:
        if not (group := self.data.columns.group):
            return [None]
        found = self.sql.rows(
            "hiding/readings/groups",
            group=group.name,
            secrets=naming.secrets.table,
            **self._params(naming),
        )
        return [None, *(group_id for (group_id,) in found)]

    def _stackings(self, basket: Cell | None) -> list[Stacking]:
        stackings: list[Stacking] = ["alone"]
        if self.earlier and (basket or self.earlier.has_ids or not self.earlier.has_own_ids):
            stackings.append("stacked")
        if self.earlier and not basket and self.earlier.has_own_ids:
            stackings.append("stacked apart")
        return stackings

    def _params(self, naming: Reading) -> dict[str, object]:
        return {
            "every_line": self._every_line,
            "column": naming.item_column,
            "spelling": naming.spelling,
            "has_ratings": self.data.has_ratings,
        }
