"""The largest inputs, through the CLI with --memory-limit 4GB, from Parquet."""

from functools import partial

from benchmarks.harness import Contest, generated_file, through_cli, timed

MOST_RESIDENT_MB = 6_000


def report():
    print("| Job | CLI, s | Peak MB |\n|---|--:|--:|")
    skewed = {"items": 100_000, "item_skew": 1, "length_skew": 1}
    jobs = {
        "mine, 10M skewed baskets of mean length 10, 0.05%": (
            "mine",
            partial(generated_file, "baskets", baskets=10_000_000, **skewed),
            {"min_support": "0.05%", "min_confidence": "50%", "max_consequent": 1},
        ),
        "audit of kNN and rules, 10M ratings from 100,000 users, 5 targets": (
            "audit",
            partial(generated_file, "ratings", users=100_000, items=20_000),
            {"targets": 5, "attack_size": "1%", "filler_size": "0.5%", "min_support": "2%"}
            | {"attack": "average"},
        ),
    }
    for label, (command, source, options) in jobs.items():
        contest = Contest(label, command, source(), {**options, "memory_limit": "4GB"})
        seconds, peak = timed(partial(through_cli, contest))
        print(f"| {label} | {seconds:.0f} | {peak:,.0f} |", flush=True)
        assert peak < MOST_RESIDENT_MB
