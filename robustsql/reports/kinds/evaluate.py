"""The report of `evaluate`."""

from collections.abc import Sequence
from dataclasses import replace

from robustsql.recommending.evaluation.finding import Finding, finding
from robustsql.recommending.evaluation.lists import BASELINE
from robustsql.reports.charts import BLUE, GREEN, PALETTE, Bars, Series
from robustsql.reports.kinds.trade_offs import accuracy_against_robustness, defence
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Rows
from robustsql.reports.wording import explain_models, share

LIST_MEASURES = {"precision": "Precision", "recall": "Recall", "hit_rate": "Hit rate"}
LIST_COLUMNS = ("model", "ndcg", "ndcg_low", "ndcg_high", *LIST_MEASURES, "catalogue_coverage")
CALL_COLUMNS = ("model", "nmae", "coverage", "mae", "rmse", "ratings", "covered")
EQUAL_MEASURES = {"shared_nmae": "On what all cover", "surest_nmae": "On its surest calls"}
MOST_TILES = 6


def page(reader: Reader) -> Page:
    options = reader.run.options
    found = finding(reader.sql, reader.tables, options["top"], bool(options.get("defence")))
    lists = _measured(reader, LIST_COLUMNS, "-ndcg", "ndcg")
    calls = _measured(reader, CALL_COLUMNS, "nmae", "ratings")
    if lists:
        tiles = [Tile(_ndcg(row["ndcg"]), f"NDCG of {row['model']}") for row in lists]
        background = (
            f"Part of the data was held out, and each model made lists of {options['top']} items "
            "without it. NDCG is 1 when a list starts with the hidden items that the user bought "
            "or liked, and 0 when it holds none. "
        )
    else:
        tiles = [
            Tile(share(row["nmae"]), f"wrong calls by {row['model']}, of those that it makes")
            for row in calls
            if row["nmae"] is not None
        ]
        background = "Some ratings were held out, and each model was asked about them. "
    return Page(
        "How good are the recommenders?",
        found.headline,
        background + explain_models([*lists.column("model"), *calls.column("model")]),
        tiles[:MOST_TILES],
        [lists or calls],
        [
            *_lists(lists, found),
            *_calls(calls),
            *_equal_coverage(reader, found),
            *_differences(reader),
            *accuracy_against_robustness(reader),
            *defence(reader),
        ],
    )


def _measured(reader: Reader, columns: Sequence[str], order: str, needed: str) -> Rows:
    """The models that have a measure. Purchases lack some columns, and so do older runs."""
    present = [name for name in columns if name in reader.columns("accuracy")]
    rows = reader.first("accuracy", present, [order] if needed in present else [])
    measured = [row for row in rows if row.get(needed) is not None]
    return replace(rows, rows=measured, total=len(measured))


def _lists(lists: Rows, found: Finding) -> list[Section]:
    if not lists:
        return []
    rows = _charted(lists)
    intervals = [(row["ndcg_low"], row["ndcg_high"]) for row in rows if "ndcg_low" in row]
    ndcg = [Series("NDCG", rows.column("ndcg"), BLUE, intervals)]
    text = (
        f"{found.lists} Precision is the share of a list that the user turned out to buy or like, "
        "and recall the share of such hidden items that the list found."
    )
    if intervals:
        text += (
            " Hit rate is the share of lists that found any, and catalogue coverage the share of "
            "items that are in some list. The lines are 95% intervals."
        )
    charts = [
        Bars("ndcg", "NDCG: higher is better", rows.column("model"), ndcg, "NDCG", _ndcg),
        _measures("lists", "Top lists: higher is better", rows, LIST_MEASURES),
    ]
    return [Section("The quality of the lists", text, charts, listing=lists)]


def _calls(calls: Rows) -> list[Section]:
    if not calls:
        return []
    rows = _charted(calls)
    models = rows.column("model")
    wrong = [Series("NMAE", rows.column("nmae"), BLUE)]
    covered = [Series("Coverage", rows.column("coverage"), GREEN)]
    text = (
        "Each model was asked whether a held-out rating is a like: above the user's own mean. NMAE "
        "is the share of wrong calls, and coverage the share of ratings on which it makes a call "
        "at all. Read the two together: a model that skips the hard cases makes fewer errors. MAE "
        "and RMSE, in the table, are errors in the units of the ratings."
    )
    charts = [
        Bars("errors", "Wrong calls: lower is better", models, wrong, "NMAE", share),
        Bars("coverage", "Coverage: higher is better", models, covered, "", share),
    ]
    return [Section("Errors and coverage", text, charts, listing=calls)]


def _equal_coverage(reader: Reader, found: Finding) -> list[Section]:
    if "equal_coverage" not in reader.tables:
        return []
    equal = reader.first("equal_coverage", order=("shared_nmae",))
    text = (
        f"{found.calls} Here no model gains by skipping hard cases. Each is judged on the ratings "
        "that all of them cover, and then on its own surest calls, as many as the narrowest makes."
    )
    title = "Wrong calls at equal coverage"
    chart = _measures("equal-coverage", title, _charted(equal), EQUAL_MEASURES)
    return [Section("On equal terms", text, [chart], [equal])]


def _differences(reader: Reader) -> list[Section]:
    if "differences" not in reader.tables:
        return []
    text = (
        "The models met the same users, so their differences are surer than the intervals of each "
        "suggest. One beats another only where the 95% interval, from low to high, leaves out 0."
    )
    return [Section("Which differences are real", text, listing=reader.first("differences"))]


def _charted(rows: Rows) -> Rows:
    """The first rows, and the baseline's wherever it stands."""
    last = Bars.MOST_LABELS - 1
    shown = [row for at, row in enumerate(rows) if at < last or row["model"] == BASELINE]
    return replace(rows, rows=shown)


def _measures(name: str, title: str, rows: Rows, measures: dict[str, str]) -> Bars:
    series = [
        Series(label, rows.column(column), colour)
        for (column, label), colour in zip(measures.items(), PALETTE, strict=False)
        if column in rows.columns
    ]
    return Bars(name, title, rows.column("model"), series, "", share)


def _ndcg(value: float) -> str:
    return f"{value:.3f}"
