"""What an evaluation shows, in words: the same on the terminal and on the report's page."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from typing import Any

from robustsql.engine import Executor, Table
from robustsql.printable import listed
from robustsql.recommending.evaluation.lists import BASELINE

Row = dict[str, Any]

NOTHING = "Nothing that was held out could be tested."


@dataclass(frozen=True)
class Finding:
    """Sentences, each empty where it does not apply."""

    settings: str
    lists: str
    calls: str

    @property
    def headline(self) -> str:
        return self.settings or self.lists or self.calls or NOTHING

    def __str__(self) -> str:
        return " ".join(filter(None, astuple(self))) or NOTHING


def finding(sql: Executor, tables: Mapping[str, Table], top: int, is_defended: bool) -> Finding:
    """From a run's tables, by their names. A model is ahead only if a paired interval says so."""
    figures = _Figures(sql, tables)
    sentences, models = [], []
    for recommender, settings in figures.settings.items():
        ranked = figures.ranked(figures.main_measure, list(settings))
        models.append(ranked[0] if ranked else next(iter(settings)))
        if ranked:
            sentences.append(_best_setting(figures, recommender, ranked))
    tried = {name for settings in figures.settings.values() for name in settings}
    models += [name for name in figures.accuracy if name not in tried]
    lists, calls = _lists(figures, models, top), _calls(figures, models)
    if is_defended:
        defended = "With the defence on, {}{}".format
        lists, calls = (each and defended(each[0].lower(), each[1:]) for each in (lists, calls))
    return Finding(" ".join(sentences), lists, calls)


def differences(
    make: Callable[..., Table], lists: Table | None, predictions: Table | None
) -> Table:
    return make("recommending/evaluation/differences", lists=lists, predictions=predictions)


class _Figures:
    def __init__(self, sql: Executor, tables: Mapping[str, Table]) -> None:
        def rows(table: Table | None) -> list[Row]:
            if table is None:
                return []
            columns = list(sql.columns(table))
            found = sorted(sql.rows("workspace/all_rows", rows=table), key=lambda row: row[0])
            return [dict(zip(columns, row, strict=True)) for row in found]

        self.accuracy = {row["model"]: row for row in rows(tables["accuracy"])}
        self.shared = {row["model"]: row for row in rows(tables.get("equal_coverage"))}
        paired = tables.get("differences")
        if paired is None and len(self.accuracy) > 1:
            # An older run did not keep them.
            lists, predictions = tables.get("list_quality"), tables.get("predictions")
            paired = differences(sql.scratch_view, lists, predictions)
        self.gaps = {(row["measure"], row["model"], row["rival"]): row for row in rows(paired)}
        # The flags of each setting, by its recommender and its name.
        self.settings: dict[str, dict[str, str]] = {}
        for row in rows(tables.get("settings")):
            self.settings.setdefault(row["recommender"], {})[row["model"]] = row["options"]
        self.main_measure = "ndcg" if self.ranked("ndcg", list(self.accuracy)) else "nmae"

    def value(self, measure: str, model: str) -> float | None:
        """NMAE is on the ratings that all models cover."""
        value: float | None = (
            self.accuracy[model]["ndcg"]
            if measure == "ndcg"
            else self.shared.get(model, {}).get("shared_nmae")
        )
        return value

    def shown(self, measure: str, model: str) -> str:
        return format(self.value(measure, model), ".3f" if measure == "ndcg" else ".1%")

    def ranked(self, measure: str, models: Sequence[str]) -> list[str]:
        """Those that have the measure, the best first."""
        sign = -1 if measure == "ndcg" else 1
        values = {model: self.value(measure, model) for model in models}
        return [
            name for _, name in sorted((sign * v, m) for m, v in values.items() if v is not None)
        ]

    def beats(self, measure: str, model: str, rival: str) -> bool:
        gap = self.gaps.get((measure, model, rival))
        return gap is not None and bool(gap["low"] > 0 if measure == "ndcg" else gap["high"] < 0)

    def standing(self, measure: str, ranked: Sequence[str]) -> str:
        """How the first stands against each of the others."""
        leader, *rivals = ranked
        groups: dict[str, list[str]] = {"ties with": [], "cannot be told from": [], "beats": []}
        for rival in rivals:
            is_tie = self.value(measure, rival) == self.value(measure, leader)
            verb = "ties with" if is_tie else "cannot be told from"
            verb = "beats" if self.beats(measure, leader, rival) else verb
            groups[verb].append(f"{rival} ({self.shown(measure, rival)})")
        verdicts = [f"{verb} {listed(names)}" for verb, names in groups.items() if names]
        return f"{leader} ({self.shown(measure, leader)}) {', and '.join(verdicts)}"


def _best_setting(figures: _Figures, recommender: str, ranked: Sequence[str]) -> str:
    measure, flags = figures.main_measure, figures.settings[recommender]
    best, *others = ranked
    close = [flags[each] for each in others if not figures.beats(measure, best, each)]
    if figures.value(measure, best) == figures.value(measure, ranked[-1]):
        return f"The {len(ranked)} settings of {recommender} tie."
    return (
        f"The best {measure.upper()} of {len(ranked)} settings of {recommender} is at {flags[best]}"
        + (f", which cannot be told from {listed(close)}." if close else ".")
    )


def _lists(figures: _Figures, models: Sequence[str], top: int) -> str:
    ranked = figures.ranked("ndcg", models)
    if not ranked:
        return ""
    if len(ranked) == 1:
        return (
            f"The top-{top} lists of {ranked[0]} have an NDCG of {figures.shown('ndcg', *ranked)}."
        )
    sentence = f"By the NDCG of top-{top} lists, {figures.standing('ndcg', ranked)}."
    behind = [model for model in ranked if figures.beats("ndcg", BASELINE, model)]
    if behind and ranked[0] != BASELINE:
        sentence += f" The {BASELINE} baseline beats {listed(behind)}."
    return sentence


def _calls(figures: _Figures, models: Sequence[str]) -> str:
    ranked = figures.ranked("nmae", models)
    if len(ranked) > 1:
        shared = figures.shared[ranked[0]]["shared_coverage"]
        return (
            f"By wrong like or dislike calls, on the {shared:.1%} of ratings that all cover, "
            f"{figures.standing('nmae', ranked)}."
        )
    rows = [figures.accuracy[model] for model in models if figures.accuracy[model].get("ratings")]
    clauses = [
        f"{row['model']} covers none"
        if row["nmae"] is None
        else f"{row['model']} calls {row['nmae']:.1%} wrong of the {row['coverage']:.1%} "
        "that it covers"
        for row in rows
    ]
    return f"On held-out likes and dislikes, {'; '.join(clauses)}." if clauses else ""
