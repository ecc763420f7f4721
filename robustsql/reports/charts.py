"""The kinds of chart. Each is narrow enough for a phone, and the page scales it up."""

import io
import math
import textwrap
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from robustsql.printable import plain
from robustsql.reports.wording import number, share

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

STYLE = Path(__file__).parent / "assets" / "charts.mplstyle"
WIDTH_INCHES = 4.1
LABEL_WIDTH = 20
INK, GREY = "#1c2733", "#a3adb8"
# Okabe and Ito's colours, which stay apart for colour-blind readers.
BLUE, RED, GREEN, AMBER, PINK, SKY = PALETTE = (
    "#0072b2",
    "#d55e00",
    "#009e73",
    "#e69f00",
    "#cc79a7",
    "#56b4e9",
)
# A model has one colour in every chart.
MODEL_COLOURS = {
    "rules": BLUE,
    "knn": RED,
    "kmeans": GREEN,
    "plsa": AMBER,
    "item-knn": PINK,
    "knn-weighted": PINK,
    "popular": SKY,
}

Wording = Callable[[float], str]
Point = tuple[float, float]


@dataclass(frozen=True)
class Chart:
    """`name` goes into file names, and `title` is drawn, so that a saved chart explains itself."""

    name: str
    title: str

    @property
    def height_inches(self) -> float:
        return 3.1

    def draw(self, axes: "Axes") -> None:
        raise NotImplementedError

    def image(self, format: str) -> bytes:
        """The chart as "svg" or "png". The same chart always gives the same bytes."""
        from matplotlib import style
        from matplotlib.figure import Figure

        unstamped = ("Creator", "Date", "Format", "Type") if format == "svg" else ()
        styles: Any = ["default", STYLE, {"svg.hashsalt": self.name}]
        with style.context(styles), warnings.catch_warnings():
            # In an SVG the browser's own fonts draw what matplotlib's lacks.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not")
            figure = Figure(figsize=(WIDTH_INCHES, self.height_inches), layout="constrained")
            figure.suptitle(label(self.title, 48), x=0.01, horizontalalignment="left")
            self.draw(figure.add_subplot())
            image = io.BytesIO()
            figure.savefig(image, format=format, metadata=dict.fromkeys(unstamped))
        return image.getvalue()


@dataclass(frozen=True)
class Series:
    """One value per label or position of its chart. None is a value that was not measured."""

    name: str
    values: Sequence[float | None]
    colour: str = BLUE
    intervals: Sequence[Point] = ()


@dataclass(frozen=True)
class Bars(Chart):
    """One row per label, with a bar for each series."""

    MOST_LABELS: ClassVar[int] = 12

    labels: Sequence[object]
    series: Sequence[Series]
    axis_label: str
    wording: Wording = number

    @property
    def height_inches(self) -> float:
        return 1.25 + len(self.labels) * max(0.32, 0.1 + 0.16 * len(self.series))

    def draw(self, axes: "Axes") -> None:
        thickness = 0.76 / len(self.series)
        widest = 0.0
        for place, series in enumerate(self.series):
            for row, value in enumerate(series.values):
                if value is None:
                    continue
                y, end = row - 0.38 + thickness * (place + 0.5), value
                axes.barh(y, value, thickness * 0.9, color=series.colour)
                if series.intervals:
                    low, end = series.intervals[row]
                    axes.plot([low, end], [y, y], color=INK, linewidth=0.8, marker="|")
                beside: dict[str, Any] = {"xytext": (4, 0), "textcoords": "offset points"}
                axes.annotate(
                    self.wording(value), (max(end, value), y), va="center", size=8, **beside
                )
                widest = max(widest, end, value)
        axes.set_yticks(range(len(self.labels)), [label(each) for each in self.labels])
        axes.set(xlim=(0, 1.22 * widest or 1), ylim=(len(self.labels) - 0.5, -0.5))
        axes.grid(visible=False, axis="y")
        _describe(axes.xaxis, self.axis_label, self.wording, _are_whole(self.series))
        if self.wording is share:
            axes.set_xticks([x for x in axes.get_xticks() if x <= min(1, axes.get_xlim()[1])])
        _legend(axes, self.series)


@dataclass(frozen=True)
class Columns(Chart):
    """A histogram, with the series stacked."""

    labels: Sequence[str]
    series: Sequence[Series]
    x_label: str
    y_label: str

    def draw(self, axes: "Axes") -> None:
        places = range(len(self.labels))
        tops = [0.0 for _ in places]
        for series in self.series:
            heights = [value or 0 for value in series.values]
            bars = axes.bar(places, heights, 0.82, tops, color=series.colour)
            tops = [top + height for top, height in zip(tops, heights, strict=True)]
        if len(places) <= Bars.MOST_LABELS:
            axes.bar_label(bars, [number(top) if top else "" for top in tops], size=7, padding=2)
        every = math.ceil(sum(len(each) + 2 for each in self.labels) / 54)
        axes.set_xticks(places[::every], self.labels[::every])
        axes.set(xlabel=self.x_label, ylim=(0, 1.12 * max(tops) or 1))
        axes.grid(visible=False, axis="x")
        _describe(axes.yaxis, self.y_label, number, is_whole=True)
        _legend(axes, self.series)


@dataclass(frozen=True)
class Lines(Chart):
    """A line per series, in a band of its intervals. `marks` are others' figures, by series."""

    positions: Sequence[float]
    series: Sequence[Series]
    x_label: str
    y_label: str
    x_wording: Wording = share
    y_wording: Wording = share
    marks: Mapping[str, Sequence[Point]] = field(default_factory=dict)

    def draw(self, axes: "Axes") -> None:
        shade = 0.28 / max(2, len(self.series))
        for series in self.series:
            values = [math.nan if value is None else value for value in series.values]
            line: dict[str, Any] = {"color": series.colour, "clip_on": False}
            axes.plot(self.positions, values, marker="o", **line)
            if series.intervals:
                lows, highs = zip(*series.intervals, strict=True)
                axes.fill_between(
                    self.positions, lows, highs, color=series.colour, alpha=shade, lw=0
                )
            for x, y in self.marks.get(series.name, ()):
                axes.plot(x, y, marker="D", markersize=7, fillstyle="none", **line)
        _describe(axes.xaxis, self.x_label, self.x_wording)
        _describe(axes.yaxis, self.y_label, self.y_wording)
        axes.set_xticks(_well_apart(self.positions))
        top = max(axes.get_ylim()[1], 0.01)
        axes.set_ylim(0, min(1, top) if self.y_wording is share and axes.dataLim.y1 <= 1 else top)
        _legend(axes, self.series)


@dataclass(frozen=True)
class Dots(Chart):
    """A few named points, both of whose coordinates are shares."""

    points: Sequence[tuple[str, Point, str]]
    x_label: str
    y_label: str

    def draw(self, axes: "Axes") -> None:
        for _, point, colour in self.points:
            axes.plot(*point, marker="o", markersize=9, color=colour, alpha=0.85, clip_on=False)
        axes.margins(x=0.3)
        axes.set_ylim(0, 1)
        _describe(axes.xaxis, self.x_label, share)
        _describe(axes.yaxis, self.y_label, share)
        _legend(axes, [Series(name, (), colour) for name, _, colour in self.points], least=1)


@dataclass(frozen=True)
class RuleScatter(Chart):
    """A point per (support, confidence, lift), with the later ones on top."""

    rules: Sequence[tuple[float, float, float]]

    def draw(self, axes: "Axes") -> None:
        from matplotlib.ticker import LogLocator

        supports, confidences, lifts = zip(*self.rules, strict=True)
        dots = axes.scatter(supports, confidences, 16, lifts, cmap=_lift_colours(), linewidths=0)
        _describe(axes.yaxis, "Confidence: how often the rule holds", share)
        if max(supports) > 5 * min(supports):
            axes.set_xscale("log")
            axes.minorticks_off()
            is_wide = max(supports) > 200 * min(supports)
            axes.xaxis.set_major_locator(LogLocator(subs=(1,) if is_wide else (1, 2, 5)))
            axes.xaxis.set_major_formatter(lambda value, _: share(value))
            axes.set_xlabel("Support: the share of baskets (log scale)")
        else:
            _describe(axes.xaxis, "Support: the share of baskets", share)
        _lift_key(axes, dots)


@dataclass(frozen=True)
class Arcs(Chart):
    """A graph as a column of nodes, so that no two names overlap. An arc is (from, to, lift)."""

    nodes: Sequence[str]
    arcs: Sequence[tuple[int, int, float]]

    @property
    def height_inches(self) -> float:
        is_wrapped = any("\n" in label(each) for each in self.nodes)
        return 0.9 + (0.32 if is_wrapped else 0.2) * max(len(self.nodes), 6)

    def draw(self, axes: "Axes") -> None:
        from matplotlib.cm import ScalarMappable
        from matplotlib.patches import FancyArrowPatch
        from matplotlib.path import Path as Curve

        colours: Any = ScalarMappable(cmap=_lift_colours())
        colours.set_array([lift for *_, lift in self.arcs])
        _lift_key(axes, colours)
        longest = max(abs(start - end) for start, end, _ in self.arcs)
        for start, end, lift in self.arcs:
            bulge = 1.3 * (abs(start - end) / max(longest, 5)) ** 0.7
            corners = [(0.04, start), (bulge, start), (bulge, end), (0.04, end)]
            curve = Curve(corners, [Curve.MOVETO, *[Curve.CURVE4] * 3])
            look: dict[str, Any] = {"color": colours.to_rgba(lift), "linewidth": 1.4}
            axes.add_patch(FancyArrowPatch(path=curve, arrowstyle="-|>", mutation_scale=11, **look))
        places = range(len(self.nodes))
        axes.plot([0 for _ in places], places, "o", color=INK)
        axes.set_yticks(places, [label(each) for each in self.nodes])
        axes.set(xticks=[], xlim=(-0.04, 1.02), ylim=(len(places) - 0.5, -0.5), frame_on=False)
        axes.grid(visible=False)


def label(text: object, width: int = LABEL_WIDTH) -> str:
    """Text that is too long loses its middle: names of products often differ only at the end."""
    whole = plain(str(text))
    wrapped = textwrap.wrap(whole[: 4 * width], width)
    if len(wrapped) > 2:
        wrapped = [wrapped[0], f"…{whole[1 - width :]}"]
    return "\n".join(wrapped)


def colour_of(name: str, place: int) -> str:
    return MODEL_COLOURS.get(name, PALETTE[place % len(PALETTE)])


def _well_apart(positions: Sequence[float]) -> list[float]:
    """Those of the rising positions that leave room for each other's labels."""
    ticks = [positions[0]]
    for position in positions[1:]:
        if position - ticks[-1] >= (positions[-1] - positions[0]) / 8:
            ticks.append(position)
    return ticks


def _are_whole(series: Sequence[Series]) -> bool:
    return all(isinstance(value, int | None) for each in series for value in each.values)


def _describe(axis: "Axis", text: str, wording: Wording, is_whole: bool = False) -> None:
    from matplotlib.ticker import MaxNLocator

    axis.set_label_text(text)
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10], integer=is_whole))
    axis.set_major_formatter(lambda value, _: wording(value))


def _legend(axes: "Axes", series: Sequence[Series], least: int = 2) -> None:
    from matplotlib.patches import Patch

    if len(series) >= least:
        keys = [Patch(color=each.colour) for each in series]
        names = [each.name for each in series]
        columns = max(1, min(len(series), 56 // (max(map(len, names)) + 6)))
        axes.figure.legend(keys, names, loc="outside lower center", ncols=columns)


def _lift_colours() -> Any:
    from matplotlib.colors import LinearSegmentedColormap

    return LinearSegmentedColormap.from_list("lift", ["#86bde0", BLUE, "#6b3a96", RED], 48)


def _lift_key(axes: "Axes", colours: Any) -> None:
    key = axes.figure.colorbar(colours, ax=axes, label="Lift", aspect=22, shrink=0.7)
    key.ax.set_frame_on(False)
