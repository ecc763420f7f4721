"""What a report holds, before it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from robustsql.reports.charts import Chart
from robustsql.reports.reader import Rows


@dataclass(frozen=True)
class Tile:
    """One figure at the top of the page."""

    value: str
    label: str


@dataclass(frozen=True)
class Section:
    """`sources` are the queries behind its charts. A section with nothing in it is left out."""

    title: str
    text: str
    charts: Sequence[Chart] = ()
    sources: Sequence[Rows] = ()
    listing: Rows | None = None

    @property
    def is_empty(self) -> bool:
        return not any(self.queries)

    @property
    def queries(self) -> list[Rows]:
        return [*self.sources, *([] if self.listing is None else [self.listing])]


@dataclass(frozen=True)
class Page:
    """`answer` is the finding in one sentence, and `sources` the queries behind it."""

    question: str
    answer: str
    background: str
    tiles: Sequence[Tile] = ()
    sources: Sequence[Rows] = ()
    sections: Sequence[Section] = ()
    warning: str = ""
    hints: Sequence[str] = ()

    @property
    def charts(self) -> list[Chart]:
        return [chart for each in self.sections if not each.is_empty for chart in each.charts]
