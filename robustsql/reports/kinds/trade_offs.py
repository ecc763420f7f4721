"""What robustness costs in accuracy: sections that the reports of `audit` and `evaluate` share."""

from robustsql.defending.defences import DefenceOptions
from robustsql.engine import Name
from robustsql.options import options_of
from robustsql.printable import listed
from robustsql.reports.charts import GREEN, GREY, Bars, Dots, Series, colour_of
from robustsql.reports.page import Section
from robustsql.reports.reader import Reader
from robustsql.reports.wording import share
from robustsql.workspace.records import RunRecord, all_runs

ACCURACY_MEASURES = {
    "ndcg": ("Quality of the top 10 (NDCG)", "right"),
    "nmae": ("Wrong calls on held-out ratings (NMAE)", "left"),
}
DEFENCE_MEASURES = {
    "hit_ratio": "Hit ratio under the worst attack",
    "ndcg": "Quality of the top 10 (NDCG)",
    "nmae": "Wrong calls on held-out ratings",
}


def accuracy_against_robustness(reader: Reader) -> list[Section]:
    """Each model's worst case in any audit of the same data and options, by its accuracy."""
    alike = [
        Reader(reader.sql, run)
        for run in reversed(all_runs(reader.sql))
        if run.status == "finished" and _setup(run) == _setup(reader.run)
    ]
    audits = [each for each in alike if each.run.command == "audit"]
    if reader.run.command == "audit":
        audits = [each for each in audits if each.run.options["top"] == reader.run.options["top"]]
    # This run's own figures if it has any, and else the newest.
    measured = [
        (each, each.tables[table], measure)
        for each in (reader, *alike)
        for table in ("worst_cases", "accuracy")
        if table in each.tables
        for measure in ACCURACY_MEASURES
        if measure in each.columns(table)
    ]
    for source, accuracy, measure in measured if audits else ():
        models = reader.query(
            "trade_off",
            accuracy=accuracy,
            measure=Name(measure),
            audits=[each.tables.get("worst_cases") or each.tables["results"] for each in audits],
        )
        if not models:
            continue
        axis, better = ACCURACY_MEASURES[measure]
        dots = [
            (row["model"], (row[measure], row["harm"]), colour_of(row["model"], place))
            for place, row in enumerate(models)
        ]
        title = "Accuracy against robustness"
        chart = Dots("accuracy-and-robustness", title, dots, axis, "Worst hit ratio, or loss of it")
        text = (
            f"Each dot is a model: further {better} is more accurate, and lower is harder to bend. "
            f"The accuracy is from the run {source.run.name}. The attack is the worst in "
            f"{listed(each.run.name for each in reversed(audits))}, on the same data and model "
            "options. Models that met different attacks are not on equal terms."
        )
        return [Section(title, text, [chart], [models])]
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
        "and costs little accuracy. Every other figure in this report is with the defence on."
    )
    if reader.run.command == "audit":
        text += " The costs here are on the test users alone, so the NDCG differs from that above."
    return [Section("What the defence changes", text, charts, listing=effects)]


def _setup(run: RunRecord) -> list[object]:
    return [run.fingerprint, *(run.options.get(each.name) for each in options_of(DefenceOptions))]
