"""Every command on generated Parquet files, and on ten times their rows."""

from functools import partial

from benchmarks.harness import (
    Contest,
    generated_file,
    through_cli,
    through_python,
    timed,
)

THRESHOLDS = {"min_support": "0.2%", "min_confidence": "50%"}
# Each job does the same amount of work for every row, whatever the number of rows.
RATING_JOBS = {
    "recommend, kNN, 20 users": ("recommend", {"model": "knn", "user": list(range(1, 21))}),
    "recommend, rules, all users": ("recommend", {"model": "rules", "min_support": "5%"}),
    "evaluate, rules, 3 folds": ("evaluate", {"model": "rules", "min_support": "5%", "folds": 3}),
    "audit, 5 targets": ("audit", {"targets": 5, "min_support": "5%", "attack": "average"}),
    "inject": ("inject", {}),
    "exposure, bounds": ("exposure", {"search": False, "min_support": "5%"}),
    "detect": ("detect", {}),
}


def row(label, contest_of):
    small, large = contest_of(1), contest_of(10)
    small_seconds, _ = timed(partial(through_python, small))
    large_seconds, run = timed(partial(through_python, large))
    cli, peak = timed(partial(through_cli, large))
    growth = large_seconds / small_seconds
    figures = f"{small_seconds:.2f} | {large_seconds:.2f} | **{growth:.1f}x** | {cli:.2f}"
    print(f"| {label} | {figures} | {peak:,.0f} |", flush=True)
    return run


def baskets(times):
    return generated_file("baskets", baskets=100_000 * times)


def ratings(times):
    return generated_file("ratings", users=1_000 * times)


def report():
    print("| Job | 1x, s | 10x, s | Growth | 10x by CLI, s | Peak MB |\n|---|--:|--:|--:|--:|--:|")
    row("generate baskets", lambda n: Contest("", "generate", "baskets", {"baskets": 100_000 * n}))
    mined = row("mine", lambda n: Contest("", "mine", baskets(n), THRESHOLDS))
    hidden = {"hide": mined.table("rules").consequent.explode().mode()[0], **THRESHOLDS}
    row("hide", lambda n: Contest("", "hide", baskets(n), hidden))
    for label, (command, options) in RATING_JOBS.items():
        row(label, lambda n, job=(command, options): Contest("", job[0], ratings(n), job[1]))
