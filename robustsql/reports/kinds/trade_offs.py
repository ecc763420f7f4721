"""What robustness costs in accuracy: sections that the reports of `audit` and `evaluate` share."""

from robustsql.defending.defences import DefenceOptions
from robustsql.engine import Table
from robustsql.options import options_of
from robustsql.reports.charts import GREEN, GREY, Bars, Dots, Series, colour_of
from robustsql.reports.page import Section
from robustsql.reports.reader import Reader
from robustsql.reports.wording import share
from robustsql.workspace.records import RunRecord, all_runs

DEFENCE_MEASURES = {
    "hit_ratio": "Hit ratio under the worst attack",
    "nmae": "Wrong calls on held-out ratings",
}


def accuracy_against_robustness(reader: Reader) -> list[Section]:
    """Pairs an audit with the newest evaluation of the same models and data, or the reverse."""
    for other in reversed(all_runs(reader.sql)):
        runs = {run.command: run for run in (reader.run, other) if run.status == "finished"}
        if runs.keys() != {"audit", "evaluate"} or _setup(other) != _setup(reader.run):
            continue
        models = reader.query(
            "trade_off",
            accuracy=Table(("workspace", runs["evaluate"].name), "accuracy"),
            results=Table(("workspace", runs["audit"].name), "results"),
        )
        if not models:
            continue
        chart = Dots(
            "accuracy-and-robustness",
            "Accuracy against robustness",
            [
                (row["model"], (row["nmae"], row["harm"]), colour_of(row["model"], place))
                for place, row in enumerate(models)
            ],
            "Wrong calls on held-out ratings (NMAE)",
            "Hit ratio moved by the worst attack",
        )
        text = (
            "Each dot is a model: further left is more accurate, and lower is harder to bend. One "
            f"axis comes from the run {other.name}, which had the same data and model options."
        )
        return [Section("Accuracy against robustness", text, [chart], [models])]
    return []


def defence(reader: Reader) -> list[Section]:
    if "defence_effects" not in reader.tables:
        return []
    effects = reader.first("defence_effects")
    charts = [
        Bars(
            f"defence-{column.replace('_', '-')}",
            title,
            effects.column("model"),
            [
                Series("Undefended", effects.column(f"undefended_{column}"), GREY),
                Series("Defended", effects.column(column), GREEN),
            ],
            "",
            share,
        )
        for column, title in DEFENCE_MEASURES.items()
        if column in effects.filled_columns
    ]
    text = (
        "Grey is each model without the defence, and green with it. A good defence blunts attacks "
        "and adds few wrong calls. Every other figure in this report is with the defence on."
    )
    return [Section("What the defence changes", text, charts, listing=effects)]


def _setup(run: RunRecord) -> list[object]:
    return [run.fingerprint, *(run.options.get(each.name) for each in options_of(DefenceOptions))]
