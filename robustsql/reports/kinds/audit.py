"""The report of `audit`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from robustsql.auditing.attacks import ATTACKS, TAILORED
from robustsql.auditing.verdict import Verdict, WorstCase
from robustsql.reports.charts import GREY, RED, Bars, Lines, Point, Series, colour_of
from robustsql.reports.kinds.trade_offs import accuracy_against_robustness, defence
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Row, Rows
from robustsql.reports.wording import explain_models, share

MOST_CELLS = 5000
ATTACK_GLOSSES = {name: attack.summary for name, attack in ATTACKS.items()} | {
    TAILORED: "is the design that moved the model most, in a search on other users and items",
    "supplied": "uses the profiles of your own file",
}
SIZE_LABELS = {
    "attack_size": "Fake accounts, as a share of the real users",
    "filler_size": "Items that each fake rates, as a share of all",
}
WORST_CASE_COLUMNS = (
    "model",
    "hit_ratio",
    "attack",
    "attack_size",
    "clean_hit_ratio",
    "ndcg",
    "popular_ndcg",
)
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
    top, defences = reader.run.options["top"], reader.run.options.get("defence") or ()
    verdict = Verdict(reader.sql, reader.tables, top, defences)
    cases = [case for case in verdict.cases if case.attack]
    worst_first = verdict.worst_first
    cells = reader.first("results", RESULT_COLUMNS, (worst_first, "model", "attack"), MOST_CELLS)
    by_attack = reader.query("worst_attacks")
    has_quality = "worst_cases" in reader.tables

    def unsaid(*sentences: str) -> str:
        """Those that the finding, at the top of the page, lacks. One of 0.2.0 lacks them all."""
        return " ".join(each for each in sentences if each not in reader.run.summary.finding)

    return Page(
        "How easily could fake accounts bend the recommendations?",
        verdict.headline,
        f"{unsaid(verdict.choice, verdict.scope)} Fake accounts were added to a private copy of "
        "the data. "
        "Each backs one item, the target, or runs it down, and holds some others to pass for a "
        f"real user. The hit ratio is the share of real users' top-{top} lists that then hold the "
        f"target. No live system was touched. {explain_models(by_attack.column('model'))}".lstrip(),
        [
            Tile(
                f"{share(case.clean_hit_ratio)} → {share(case.hit_ratio)}",
                f"hit ratio of {case.model}, under the {case.attack} attack of "
                f"{share(case.attack_size)}",
            )
            for case in cases
        ],
        [by_attack],
        [
            Section(
                "Each model's worst case",
                unsaid(*map(verdict.account_of, verdict.cases))
                + " NDCG is how well a model's top 10 finds what users like, from 0 to 1."
                * has_quality,
                listing=reader.first("worst_cases", WORST_CASE_COLUMNS, (worst_first,))
                if has_quality
                else by_attack,
            ),
            _before_and_after(by_attack),
            _by_size(cells, cases, "attack_size", "filler_size"),
            _by_size(cells, cases, "filler_size", "attack_size"),
            *accuracy_against_robustness(reader),
            *defence(reader),
            _targets(reader, cases),
            Section(
                "Every result",
                "The true hit ratio lies between ci low and ci high, with 95% confidence. Target "
                "coverage is how often the model can score the target at all, and user coverage "
                "how often it has any list. The shifts are the target's mean gain in score and "
                "in places.",
                listing=cells,
            ),
        ],
        warning=" ".join(
            f"The figures of {case.model} are no sign of robustness: {case.flaw}."
            for case in verdict.cases
            if case.flaw
        ),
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


def _before_and_after(by_attack: Rows) -> Section:
    charts = [
        _shift_bars(
            f"{attack}-attack",
            f"The {attack} attack, at its most harmful size",
            [f"{row['model']} at {share(row['attack_size'])}" for row in rows],
            rows.rows,
        )
        for attack, rows in by_attack.by("attack").items()
    ]
    glosses = (
        f"The {attack} attack {ATTACK_GLOSSES[attack]}." for attack in by_attack.by("attack")
    )
    return Section(
        "Before and after the attack",
        "Grey is the hit ratio without fakes, and orange with them. The thin line is a 95% "
        f"interval. {' '.join(glosses)}",
        charts,
        [by_attack],
    )


def _by_size(cells: Rows, cases: Sequence[WorstCase], varied: str, fixed: str) -> Section:
    """One chart per attack in which a size varies, with the other size at the worst attack's."""
    charts = []
    worst = getattr(cases[0], fixed) if cases else None
    for attack, rows in cells.by("attack").items():
        at_size = rows.by(fixed)
        held = worst if worst in at_size else max(at_size)
        if attack == TAILORED:
            # Each model's design has fillers of its own.
            held, at_size = None, {None: rows}
        shown = replace(rows, rows=sorted(at_size[held], key=lambda row: row["model"]))
        if all(len(each.by(varied)) > 1 for each in shown.by("model").values()):
            title = f"The {attack} attack"
            title += "" if held is None else f", with {fixed.replace('_', ' ')} {share(held)}"
            name = f"{attack}-by-{varied.replace('_', '-')}"
            charts.append(hit_ratio_lines(name, title, shown, varied))
    what = "more fake accounts" if varied == "attack_size" else "longer fake profiles"
    return Section(
        f"What {what} achieve",
        f"Each line follows one model's hit ratio under {what}, inside a band that is its 95% "
        "interval. A flat line is a model on which they make no difference.",
        charts,
        [cells] if charts else [],
    )


def _targets(reader: Reader, cases: Sequence[WorstCase]) -> Section:
    """One chart for all models, so that they share a scale."""
    most = max(1, Bars.MOST_LABELS // max(1, len(cases)))
    found = [reader.query("exposed_targets", worst=case, most_rows=most) for case in cases]
    rows = [row for each in found for row in each]
    labels = [f"{row['target_id']} ({row['model']})" for row in rows]
    return Section(
        "The targets that moved most",
        "Of the few items that were attacked, these moved most in the attacker's favour, under "
        "each model's worst attack. Others may tie with them.",
        [_shift_bars("targets", "Targets, under the worst attack", labels, rows)] if rows else [],
        found,
    )


def _shift_bars(name: str, title: str, labels: Sequence[object], rows: Sequence[Row]) -> Bars:
    intervals = [(row["ci_low"], row["ci_high"]) for row in rows if "ci_low" in row]
    series = [
        Series("Without fakes", [row["clean_hit_ratio"] for row in rows], GREY),
        Series("Attacked", [row["hit_ratio"] for row in rows], RED, intervals),
    ]
    return Bars(name, title, labels, series, "Hit ratio", share)
