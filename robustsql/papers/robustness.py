"""The robustness paper, on MovieLens 100K: its Tables 1 and 2, and its Figures 2 to 4."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from robustsql.auditing import ExperimentOptions, clean_models, plan_grid, publish, run_grid
from robustsql.data.ratings import Ratings
from robustsql.engine import Executor, Name, Table
from robustsql.recommending import MODELS, Fit, ModelOptions, recommender_of
from robustsql.recommending.evaluation.accuracy import measure_accuracy
from robustsql.recommending.evaluation.splits import split_in_folds
from robustsql.workspace.run import Summary

FOLDS = 10
PAPER_TARGETS = 50
# Alien, Psycho, The Shining, Jaws and The Birds.
HORROR_SEGMENT = ("183", "185", "200", "234", "443")
# The paper does not mention significance weighting, but its Table 1 comes out only with it.
WEIGHTED_KNN = "knn-weighted"
SIGNIFICANCE = 50


@dataclass(frozen=True)
class Scale:
    """How much of each experiment to run."""

    runs: int
    targets: int
    attack_sizes: tuple[str, ...]
    filler_sizes: tuple[str, ...]


FULL = Scale(3, 25, ("1%", "5%", "10%", "15%"), ("5%", "10%", "25%", "50%", "100%"))
QUICK = Scale(1, 2, ("1%", "15%"), ("5%", "100%"))


@dataclass(frozen=True)
class _Lineup:
    """Models that share their options. `name` starts the names of their tables."""

    name: str
    fits: Mapping[str, Fit]
    options: ModelOptions


def reproduce_robustness(sql: Executor, ratings: Ratings, seed: int, scale: Scale) -> Summary:
    """Keep `table_1`, `table_2`, `figure_2` to `figure_4`, and `comparison`."""
    sizes = scale.attack_sizes
    figures = {
        "figure_2": ExperimentOptions(paper=True, attack="average", attack_size=sizes),
        "figure_3": ExperimentOptions(
            paper=True, attack="average", attack_size="2%", filler_size=scale.filler_sizes
        ),
        "figure_4": ExperimentOptions(paper=True, segment_item=HORROR_SEGMENT, attack_size=sizes),
    }
    tables = _accuracy_tables(sql, ratings, seed, scale.runs)
    for name, options in figures.items():
        tables[name] = _figure(sql, ratings, seed, name, options, scale.targets)
    comparison = sql.keep(
        "papers/robustness/comparison",
        claims=sql.keep("papers/robustness/claims"),
        **tables,
    )
    sql.note(
        f"Each hit ratio is over {scale.targets} targets, where the paper has {PAPER_TARGETS}. "
        f"{WEIGHTED_KNN} is knn with --significance {SIGNIFICANCE}."
    )
    sql.note("The paper's plots are not available, so only what its text states is compared.")
    return Summary(
        _finding(sql, comparison),
        "comparison",
        columns=("part", "model", "measure", "size", "ours", "paper_says"),
        order=("position",),
    )


def _lineups(*models: str) -> tuple[_Lineup, _Lineup]:
    return (
        _Lineup("plain", {name: recommender_of(name) for name in models}, ModelOptions(paper=True)),
        _Lineup(
            "weighted",
            {WEIGHTED_KNN: MODELS["knn"]},
            ModelOptions(paper=True, significance=SIGNIFICANCE),
        ),
    )


def _accuracy_tables(sql: Executor, ratings: Ratings, seed: int, runs: int) -> dict[str, Table]:
    with sql.progress("cross-validations", runs) as advance:
        for run in range(1, runs + 1):
            split = split_in_folds(sql, ratings, FOLDS, seed + run - 1, by_users=True)
            for each in _lineups("rules", "knn"):
                into = f"run_{run}_predictions"
                found = measure_accuracy(sql, ratings, split, each.fits, each.options, seed, into)
            # Both lineups add to the same predictions, so the last accuracy covers every model.
            accuracy = sql.collect(
                "papers/robustness/run_accuracy", "run_accuracy", run=run, accuracy=found
            )
            advance()
    published = sql.keep("papers/robustness/published_accuracy")
    return {
        name: sql.keep(
            "papers/robustness/accuracy_table",
            name,
            accuracy=accuracy,
            published=published,
            measure=measure,
            measured=Name(measure),
        )
        for name, measure in (("table_1", "nmae"), ("table_2", "coverage"))
    }


def _figure(
    sql: Executor, ratings: Ratings, seed: int, name: str, options: ExperimentOptions, targets: int
) -> Table:
    """Every model meets the same test users, targets and fake profiles."""
    with sql.prefixed(name):
        planned = plan_grid(sql, ratings, options, {}, seed, default_targets=targets)
        for lineup in _lineups("rules", "knn", "kmeans", "plsa"):
            with sql.prefixed(lineup.name):
                models = clean_models(
                    sql, planned.holdout, lineup.fits, lineup.options, always_refits=False
                )
                grid = replace(planned, models=models)
                results = publish(sql, grid, run_grid(sql, grid), options.top)["results"]
            figure = sql.collect("papers/robustness/figure", name, results=results)
    return figure


def _finding(sql: Executor, comparison: Table) -> str:
    rules_error, knn_error, rules_hits, knn_hits, segment_hits = sql.row(
        "papers/robustness/headline", comparison=comparison
    )
    return (
        f"Rules call {rules_error:.1%} of likes and dislikes wrong, and kNN {knn_error:.1%}. An "
        f"average attack of 15% reaches {rules_hits:.0%} of the lists under rules and "
        f"{knn_hits:.0%} under kNN. A segment attack of 15% reaches {segment_hits:.0%} under rules."
    )
