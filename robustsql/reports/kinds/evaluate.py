"""The report of `evaluate`."""

from robustsql.reports.charts import BLUE, GREEN, PALETTE, Bars, Series
from robustsql.reports.kinds.trade_offs import accuracy_against_robustness, defence
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Rows
from robustsql.reports.wording import explain_models, share

LIST_MEASURES = {"precision": "Precision", "recall": "Recall", "ndcg": "NDCG"}
EQUAL_MEASURES = {"shared_nmae": "On what all cover", "surest_nmae": "On its surest calls"}


def page(reader: Reader) -> Page:
    accuracy = reader.first("accuracy", order=("nmae",))
    measured = [row for row in accuracy if row["nmae"] is not None]
    answer = "No model could make a call on any held-out rating."
    if measured:
        best = measured[0]
        answer = (
            f"The {best['model']} model tells a like from a dislike {share(1 - best['nmae'])} of "
            f"the time{', the best of those tested' if len(measured) > 1 else ''}, and has an "
            f"answer for {share(best['coverage'])} of the ratings."
        )
    models = accuracy.column("model")
    wrong = [Series("NMAE", accuracy.column("nmae"), BLUE)]
    covered = [Series("Coverage", accuracy.column("coverage"), GREEN)]
    return Page(
        "How well do the recommenders predict?",
        answer,
        "Some ratings were held out, and each model was asked whether the user would like or "
        "dislike the item. A like is a rating above the user's own mean. NMAE is the share of "
        "wrong calls, and coverage the share of ratings on which the model makes a call at all. "
        + explain_models(models),
        [Tile(share(row["nmae"]), f"wrong calls by {row['model']}") for row in measured],
        [accuracy],
        [
            Section(
                "Errors and coverage",
                "Read the two together: a model that skips the hard cases makes fewer errors. MAE "
                "and RMSE, in the table, are errors in the units of the ratings.",
                [
                    Bars("errors", "Wrong calls: lower is better", models, wrong, "NMAE", share),
                    Bars("coverage", "Coverage: higher is better", models, covered, "", share),
                ],
                listing=accuracy,
            ),
            *_equal_coverage(reader),
            *_lists(accuracy),
            *accuracy_against_robustness(reader),
            *defence(reader),
        ],
    )


def _equal_coverage(reader: Reader) -> list[Section]:
    if "equal_coverage" not in reader.tables:
        return []
    equal = reader.first("equal_coverage")
    text = (
        "Here no model gains by skipping hard cases. Each is judged on the ratings that all of "
        "them cover, and then on its own surest calls, as many as the narrowest model makes."
    )
    chart = _measures("equal-coverage", "Wrong calls at equal coverage", equal, EQUAL_MEASURES)
    return [Section("On equal terms", text, [chart], [equal])]


def _lists(accuracy: Rows) -> list[Section]:
    if "precision" not in accuracy.filled_columns:
        return []
    text = (
        "Precision is the share of a list that the user turned out to like, and recall the share "
        "of their held-out likes that the list found. NDCG also rewards putting those first."
    )
    chart = _measures("lists", "Top lists: higher is better", accuracy, LIST_MEASURES)
    return [Section("The quality of the lists", text, [chart], [accuracy])]


def _measures(name: str, title: str, rows: Rows, measures: dict[str, str]) -> Bars:
    series = [
        Series(label, rows.column(column), colour)
        for (column, label), colour in zip(measures.items(), PALETTE, strict=False)
    ]
    return Bars(name, title, rows.column("model"), series, "", share)
