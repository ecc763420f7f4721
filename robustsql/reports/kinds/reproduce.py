"""The reports of `reproduce`: each paper's tables and figures, as we measure them."""

from robustsql.reports.charts import BLUE, GREY, Bars, Lines, Point, Series, colour_of
from robustsql.reports.kinds.audit import hit_ratio_lines
from robustsql.reports.page import Page, Section
from robustsql.reports.reader import Reader, Rows
from robustsql.reports.wording import explain_models, number, share

LARGEST_ATTACK = 0.15
ACCURACY_TABLES = {
    "table_1": (
        "Table 1: wrong calls",
        "The bars are the share of held-out ratings that a model calls wrongly, as a like or a "
        "dislike, in 10-fold cross-validation. Lower is better.",
    ),
    "table_2": (
        "Table 2: coverage",
        "The bars are the share of held-out ratings on which a model makes a call at all.",
    ),
}
# The title, the size that varies, and what the attack is.
FIGURES = {
    "figure_2": (
        "Figure 2: the average attack",
        "attack_size",
        "Each fake gives the target five stars, and rates 5% of the films as most people do.",
    ),
    "figure_3": (
        "Figure 3: longer fake profiles",
        "filler_size",
        "The same attack, with 2% as many fakes as real users, who each rate ever more films.",
    ),
    "figure_4": (
        "Figure 4: the segment attack",
        "attack_size",
        "The fakes pose as fans of five horror films, and the lists are those of real such fans.",
    ),
}
HIDING_MEASURES = {
    "seconds": ("Time", "the seconds that a method takes, with the mining before and after"),
    "altered_share": ("Altered baskets", "the share of baskets that a method edits"),
    "failure_share": ("Hiding failures", "the share of sensitive rules that can still be mined"),
    "lost_share": ("Lost rules", "the share of all rules that a method loses by accident"),
    "new_share": ("New rules", "the false rules that a method creates, as a share of all rules"),
}


def page(reader: Reader) -> Page:
    return (_hiding if reader.run.options["paper"] == "hiding" else _robustness)(reader)


def _robustness(reader: Reader) -> Page:
    columns = ("part", "model", "measure", "size", "ours", "paper", "paper_says")
    comparison = reader.first("comparison", columns, ("position",))
    hits = {
        (row["part"], row["model"]): share(row["ours"])
        for row in comparison
        if row["measure"] == "hit_ratio" and row["size"] == LARGEST_ATTACK
    }
    return Page(
        "Does the robustness paper hold?",
        f"Fakes who pose as average users get a film into {hits['figure_2', 'rules']} of top-10 "
        f"lists under rules, against {hits['figure_2', 'knn']} under the usual method. Posing as "
        f"fans of one genre, they reach {hits['figure_4', 'rules']} even under rules.",
        "Sandvig, Mobasher and Burke (2007) found that a recommender built on association rules "
        "is as accurate as the usual knn, and much harder to bend with fake accounts. Their "
        "experiments on the MovieLens film ratings were run again. The hit ratio is the share of "
        "top-10 lists that hold the film which the fakes promote; the figures above are for 15 "
        "fakes per 100 real users. "
        f"{explain_models(comparison.column('model'))} The knn-weighted model is knn with less "
        "trust in users who share few films.",
        sources=[comparison],
        sections=[
            *(_accuracy(reader, table) for table in ACCURACY_TABLES),
            *(_figure(reader, table, comparison) for table in FIGURES),
            Section(
                "Ours beside the paper's",
                "Each row is a result that the paper states. A hit ratio change is from the "
                "shortest fake profiles to the longest.",
                listing=comparison,
            ),
        ],
        warning=_quick_warning(reader),
    )


def _accuracy(reader: Reader, table: str) -> Section:
    title, text = ACCURACY_TABLES[table]
    rows = reader.first(table)
    means = {(row["model"], row["origin"]): row["mean"] for row in rows}
    models = list(rows.by("model"))
    series = [
        Series("Ours", [means[model, "ours"] for model in models], BLUE),
        Series("The paper's", [means[model.partition("-")[0], "paper"] for model in models], GREY),
    ]
    chart = Bars(table.replace("_", "-"), title, models, series, "Mean of the runs", share)
    return Section(title, text, [chart], listing=rows)


def _figure(reader: Reader, table: str, comparison: Rows) -> Section:
    title, size, text = FIGURES[table]
    cells = reader.first(table, order=("model", size))
    marks: dict[str, list[Point]] = {}
    for row in comparison.by("part")[table]:
        if row["measure"] == "hit_ratio" and row["paper"] is not None and "-" not in row["model"]:
            marks.setdefault(row["model"], []).append((row["size"], row["paper"]))
    text += " The lines are our hit ratios, in their 95% intervals."
    if marks:
        text += " A diamond is a figure from the paper's text, some of which are rough or bounds."
    chart = hit_ratio_lines(table.replace("_", "-"), title, cells, size, marks)
    return Section(title, text, [chart], listing=cells)


def _hiding(reader: Reader) -> Page:
    results = reader.first("results", order=("hidden_items", "is_reversed", "method", "baskets"))
    columns = ("change", "antecedent", "consequent", "confidence_before", "confidence_after")
    comparison = reader.first("comparison")
    dcbs = {row["measure"]: share(row["mean"]) for row in comparison.by("method")["dcbs"]}
    return Page(
        "Does the hiding paper hold?",
        f"To hide two items, the paper's method edits {dcbs['altered_share']} of the baskets and "
        f"loses {dcbs['lost_share']} of all rules. It leaves {dcbs['failure_share']} of the "
        "sensitive rules to be found.",
        "To hide an item is to edit the baskets until no rule that predicts it can be mined. The "
        "paper proposes dcbs, which reads the data once, and compares it with dcds, which reads "
        "it again for every rule. Both delete items; dcis inserts them, and cover is robustsql's "
        "own method. The paper's experiments on synthetic baskets were run again. The figures of "
        "dcis are far off the scale of the others, so they are in the tables and not the charts.",
        sections=[
            Section(
                "Ours beside the paper's",
                "Our mean and greatest value over all sizes, with two items hidden.",
                listing=comparison,
            ),
            *(_hiding_measure(results, measure) for measure in HIDING_MEASURES),
            Section("Every result", "", listing=results),
            Section(
                "The order of the items",
                "How each count changes when the two items are hidden in the other order.",
                listing=reader.first("order_effects"),
            ),
            Section(
                "The worked example",
                "The rules that change when dcbs hides C in the paper's six baskets.",
                listing=reader.first("example_rule_changes", columns),
            ),
        ],
        warning=_quick_warning(reader),
    )


def _hiding_measure(results: Rows, measure: str) -> Section:
    title, meaning = HIDING_MEASURES[measure]
    charts = []
    for count, rows in results.by("is_reversed")[False].by("hidden_items").items():
        series = [
            Series(method, own.column(measure), colour_of(method, place))
            for place, (method, own) in enumerate(rows.by("method").items())
            if method != "dcis"
        ]
        charts.append(
            Lines(
                f"{measure.removesuffix('_share')}-{count}",
                f"{title}, hiding {'one item' if count == 1 else 'two items'}",
                list(rows.by("baskets")),
                series,
                "Baskets",
                "Seconds" if measure == "seconds" else "",
                x_wording=number,
                y_wording=number if measure == "seconds" else share,
            )
        )
    text = f"Each line is {meaning}. Lower is better, and equal lines cover each other."
    return Section(title, text, charts, [results])


def _quick_warning(reader: Reader) -> str:
    is_quick = reader.run.options["quick"]
    return "This was a quick run, on too little to judge the paper by." if is_quick else ""
