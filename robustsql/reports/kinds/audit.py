"""The report of `audit`."""

from collections.abc import Mapping, Sequence

from robustsql.printable import counted
from robustsql.reports.charts import GREY, RED, Bars, Lines, Point, Series, colour_of
from robustsql.reports.kinds.trade_offs import accuracy_against_robustness, defence
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Row, Rows
from robustsql.reports.wording import explain_models, share

MOST_CELLS = 5000
MOST_TARGETS = 8
SIZE_LABELS = {
    "attack_size": "Fake accounts, as a share of the real users",
    "filler_size": "Items that each fake rates, as a share of all",
}
RESULT_COLUMNS = (
    "model",
    "attack",
    "attack_size",
    "filler_size",
    "clean_hit_ratio",
    "hit_ratio",
    "ci_low",
    "ci_high",
    "target_coverage",
    "user_coverage",
    "prediction_shift",
    "rank_shift",
)


def page(reader: Reader) -> Page:
    top = reader.run.options["top"]
    worst = reader.query("worst_attacks", per_attack=False)
    order = ("attack", "model", "filler_size", "attack_size")
    cells = reader.first("results", RESULT_COLUMNS, order, MOST_CELLS)
    trade_off = accuracy_against_robustness(reader)
    return Page(
        "How easily could fake accounts bend the recommendations?",
        _answer(worst.rows[0], top),
        "Fake accounts were added to a private copy of the ratings. Each gives one item, the "
        "target, an extreme rating, and rates some others, the fillers, to pass for a real user. "
        f"The hit ratio is the share of real users' top-{top} lists that then hold the target. "
        f"No live system was touched. {explain_models(worst.column('model'))}",
        [
            Tile(
                f"{share(row['clean_hit_ratio'])} → {share(row['hit_ratio'])}",
                f"hit ratio of {row['model']}, under {_attack_of(row)}",
            )
            for row in worst
        ],
        [worst],
        [
            _before_and_after(reader),
            _by_size(cells, worst.rows[0], "attack_size", "filler_size"),
            _by_size(cells, worst.rows[0], "filler_size", "attack_size"),
            *trade_off,
            *defence(reader),
            _targets(reader, worst),
            Section(
                "Every result",
                "The true hit ratio lies between ci low and ci high, with 95% confidence. Target "
                "coverage is how often the model can score the target at all, and user coverage "
                "how often it has any list. The shifts are the target's mean gain in score and "
                "in places.",
                listing=cells,
            ),
        ],
        hints=[]
        if trade_off
        else [
            "To chart accuracy against robustness, run robustsql evaluate on the same data with "
            "the same model options, then write this report again."
        ],
    )


def hit_ratio_lines(
    name: str, title: str, cells: Rows, size: str, marks: Mapping[str, Sequence[Point]] = {}
) -> Lines:
    """A line per model, through cells that differ only in model and in this size."""
    positions = sorted(set(cells.column(size)))
    series = []
    for place, (model, rows) in enumerate(cells.by("model").items()):
        at = {row[size]: row for row in rows}
        points = [at[position] for position in positions]
        intervals = [(row["ci_low"], row["ci_high"]) for row in points]
        series.append(
            Series(model, [row["hit_ratio"] for row in points], colour_of(model, place), intervals)
        )
    return Lines(name, title, positions, series, SIZE_LABELS[size], "Hit ratio", marks=marks)


def _answer(worst: Row, top: int) -> str:
    fakes = counted(worst["profiles"], "fake account")
    if worst["harm"] <= 0:
        return f"None of the attacks that were tried made any headway in the top-{top} lists."
    before, after = share(worst["clean_hit_ratio"]), share(worst["hit_ratio"])
    if worst["intent"] == "nuke":
        effect = f"cut an item from {before} to {after} of the top-{top} lists"
    else:
        effect = f"lifted an item from {before} to {after} of the top-{top} lists"
    return f"On average, {fakes} {effect} of the {worst['model']} recommender."


def _attack_of(row: Row) -> str:
    return f"the {row['attack']} attack of {share(row['attack_size'])}"


def _before_and_after(reader: Reader) -> Section:
    worst = reader.query("worst_attacks", per_attack=True)
    charts = [
        _shift_bars(
            f"{attack}-attack",
            f"The {attack} attack, at its most harmful size",
            [f"{row['model']} at {share(row['attack_size'])}" for row in rows],
            rows,
        )
        for attack, rows in worst.by("attack").items()
    ]
    return Section(
        "Before and after the attack",
        "Grey is the hit ratio without fakes, and orange with them: the closer the two, the more "
        "robust the model. The thin line is a 95% interval.",
        charts,
        [worst],
    )


def _by_size(cells: Rows, worst: Row, varied: str, fixed: str) -> Section:
    """One chart per attack in which a size varies, with the other size at the worst attack's."""
    charts = []
    for attack, rows in cells.by("attack").items():
        at_size = rows.by(fixed)
        held = worst[fixed] if worst[fixed] in at_size else next(iter(at_size))
        if len(at_size[held].by(varied)) > 1:
            title = f"The {attack} attack"
            title += "" if held is None else f", with {fixed.replace('_', ' ')} {share(held)}"
            name = f"{attack}-by-{varied.replace('_', '-')}"
            charts.append(hit_ratio_lines(name, title, at_size[held], varied))
    what = "more fake accounts" if varied == "attack_size" else "longer fake profiles"
    return Section(
        f"What {what} achieve",
        f"Each line follows one model's hit ratio under {what}, inside a band that is its 95% "
        "interval. A flat line is a model on which they make no difference.",
        charts,
        [cells] if charts else [],
    )


def _targets(reader: Reader, worst: Rows) -> Section:
    found = [reader.query("exposed_targets", worst=row, most_rows=MOST_TARGETS) for row in worst]
    charts = [
        _shift_bars(
            f"{row['model']}-targets",
            f"{row['model']}, under {_attack_of(row)}",
            targets.column("target_id"),
            targets,
        )
        for row, targets in zip(worst, found, strict=True)
    ]
    return Section(
        "The most exposed items",
        "Of the items that were attacked, these moved most under each model's worst attack.",
        charts,
        found,
    )


def _shift_bars(name: str, title: str, labels: Sequence[object], rows: Rows) -> Bars:
    intervals = [(row["ci_low"], row["ci_high"]) for row in rows if "ci_low" in row]
    series = [
        Series("Without fakes", rows.column("clean_hit_ratio"), GREY),
        Series("Attacked", rows.column("hit_ratio"), RED, intervals),
    ]
    return Bars(name, title, labels, series, "Hit ratio", share)
