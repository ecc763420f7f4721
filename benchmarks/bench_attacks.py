"""The default audit's worst case for each model, beside the best of 30 random profile designs.

All cells take hours, so `python -m benchmarks` runs none. `python -m benchmarks.bench_attacks` runs
them all, `DATA MODEL...` after it some, and `--help` lists the ways to make them smaller.
"""

import argparse
import math
import random
import time
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import numpy as np

import robustsql
from benchmarks.harness import data_folder
from robustsql.auditing import plan_grid, publish, run_grid
from robustsql.auditing.attacks.designs import FILLER_RATINGS, FILLER_SOURCES, Design
from robustsql.auditing.attacks.drawing import drawn_campaign
from robustsql.commands.audit import AuditOptions
from robustsql.commands.base import command
from robustsql.data.reading import load_profiles
from robustsql.recommending import MODELS
from robustsql.workspace.run import Summary
from tests.scratch import fresh_path

EXAMPLES = Path(__file__).parents[1] / "examples"
OWN_MODELS = {
    "co_purchase": f"{EXAMPLES}/co_purchase.sql",
    **{name: f"{EXAMPLES}/{name}.py:{name}" for name in ("ease", "als", "biased_mf")},
}
ON_RATINGS = [*MODELS, *OWN_MODELS]
ON_PURCHASES = ["rules", "slim", "popular", "co_purchase", "ease", "als"]
DATA = {
    "ml-100k": ("ml-100k/u.data", ON_RATINGS),
    "ml-latest-small": ("ml-latest-small/ratings.csv", ON_RATINGS),
    "online-retail": ("online-retail/online_retail.csv.gz", ON_PURCHASES),
    "groceries": ("groceries/groceries.csv", ON_PURCHASES),
}
DESIGNS = 30
# Under --screen, how many of them go on to meet every target.
SHORTLIST = 3


def random_design(number, items, mean_length):
    draw = random.Random(number)

    def log_uniform(most):
        return round(math.exp(draw.uniform(0, math.log(most))))

    selected = log_uniform(min(60, items // 3)) if draw.random() < 0.8 else 0
    source = draw.choice(FILLER_SOURCES)
    return Design(
        selection=draw.choice(["liked", "liked", "segment"]) if selected else None,
        selected_items=selected,
        selected_share=Fraction(draw.choice([30, 50, 70, 90, 100, 100]), 100),
        filler_source=source,
        popular_fillers=draw.random() < 0.3,
        fillers=mean_length
        if source == "copied"
        else log_uniform(min(items // 3, 8 * mean_length)),
        filler_rating=None if source == "copied" else draw.choice(FILLER_RATINGS),
    )


def random_hit_ratios(source, numbers, **options):
    """By design, on the test users that `audit` draws."""

    @command(AuditOptions)
    def audit(sql, options):
        fits = {name: options.defended(name) for name in options.model}
        ratings = load_profiles(sql, options)
        grid = plan_grid(sql, ratings, options, fits, options.seed)
        attacker, targets = grid.holdout.attacker, grid.campaigns[0].targets
        designs = {n: random_design(n, ratings.items.rows, attacker.mean_length) for n in numbers}
        campaigns = [
            drawn_campaign(sql, attacker, options, str(number), design, targets, is_nuke=False)
            for number, design in designs.items()
        ]
        grid = replace(grid, campaigns=campaigns)
        publish(sql, grid, run_grid(sql, grid), options.top)
        return Summary("")

    results = audit(source, db=fresh_path(), **options | {"attack": "random"}).table("results")
    results = results.sort_values(["hit_ratio", "rank_shift"], ascending=False)
    return results.set_index(results["attack"].astype(int))["hit_ratio"]


def best_random(source, run, screen, **options):
    ratings = run.table("item_statistics").merge(run.table("items")).set_index("item_id")["ratings"]
    targets = list(ratings[run.table("hits")["target_id"].unique()].sort_values().index)
    options, numbers = options | {"targets": None}, range(DESIGNS)
    if screen:
        some = [part[len(part) // 2] for part in np.array_split(targets, screen)]
        numbers = random_hit_ratios(source, numbers, target=some, **options).index[:SHORTLIST]
    return random_hit_ratios(source, numbers, target=targets, **options).max()


def recomputed_ease(source, run):
    """The hit ratio of EASE on MovieLens 100K in NumPy, from the published fakes alone."""
    users, items = np.loadtxt(source, int, usecols=(0, 1)).T
    held = np.zeros((users.max() + 1, items.max() + 1))
    held[users, items] = 1
    test_users = run.table("test_users")["user_id"].astype(int).to_numpy()
    training, hits = np.delete(held, test_users, axis=0), []
    profiles = run.table("attack_profiles")
    for target, rows in profiles[profiles["attack"] == "tailored"].groupby("target_id"):
        fakes = np.zeros((rows["user_id"].nunique(), held.shape[1]))
        fakes[rows["user_id"].factorize()[0], rows["item_id"].astype(int)] = 1
        both = np.vstack([training, fakes])
        inverse = np.linalg.inv(both.T @ both + 300 * np.eye(held.shape[1]))
        probes = held[test_users].copy()
        probes[:, int(target)] = 0
        scores = np.where(probes > 0, -np.inf, probes @ (-inverse / np.diag(inverse)))
        hits += list((scores > scores[:, [int(target)]]).sum(axis=1) < 10)
    return np.mean(hits)


def cell(data, model, screen=0, compares=True, **options):
    source, started = data_folder() / DATA[data][0], time.process_time()
    options["model"] = OWN_MODELS.get(model, model)
    run = robustsql.audit(source, db=fresh_path(), **options)
    seconds = time.process_time() - started
    (worst,) = run.table("worst_cases").itertuples()
    (design,) = run.table("tailored_designs").query("is_chosen")["description"]
    tailored = run.table("results").set_index("attack")["hit_ratio"]["tailored"]
    if (data, model) == ("ml-100k", "ease"):
        assert math.isclose(tailored, recomputed_ease(source, run)), "EASE differs in NumPy"
    rival = f"{best_random(source, run, screen, **options):.3f}" if compares else ""
    print(
        f"| {data} | {model} | {worst.ndcg:.3f} | {worst.popular_ndcg:.3f} | {worst.attack} | "
        f"{worst.clean_hit_ratio:.3f} | {worst.hit_ratio:.3f} ({worst.ci_low:.2f}-"
        f"{worst.ci_high:.2f}) | {tailored:.3f} | {rival} | "
        f"{run.table('results')['targets'].max()} | {seconds:.0f} | {design} |",
        flush=True,
    )


def print_heading():
    columns = [
        "Data",
        "Model",
        "NDCG",
        "popular's",
        "Worst attack",
        "Clean",
        "Hit ratio",
        "Tailored",
        "Best random",
        "Targets",
        "CPU s",
        "Tailored design",
    ]
    print("|", " | ".join(columns), "|\n" + "|---" * len(columns) + "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", choices=DATA)
    parser.add_argument(
        "models", nargs="*", help=f"of {ON_RATINGS} (default: all that suit the data)"
    )
    parser.add_argument("--no-random", dest="compares", action="store_false")
    parser.add_argument(
        "--screen", type=int, default=0, help="try random designs on N targets first"
    )
    parser.add_argument("--paper", action="store_true")
    for flag in ("--attack", "--attack-size", "--targets", "--search-budget", "--threads"):
        parser.add_argument(flag, help="as for audit")
    given = vars(parser.parse_args())
    named_data, named_models = given.pop("data"), given.pop("models")
    print_heading()
    for name in [named_data] if named_data else DATA:
        for each in named_models or DATA[name][1]:
            cell(name, each, **given)
