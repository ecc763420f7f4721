"""How well fake profiles are found and stopped."""

from collections.abc import Iterator
from statistics import mean

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import robustsql
from benchmarks.detection_peers import PEERS, peer_scores
from benchmarks.harness import Contest, data_folder
from tests.defending.scoring import (
    FOLDS,
    amazon_labels,
    cross_validated_f1,
    f1,
    f1_under_attack,
    injected,
    judge,
    outside_attack,
    thinned,
)
from tests.scratch import fresh_path

DATA_SETS = {
    "MovieLens 100K": "ml-100k/u.data",
    "MovieLens latest-small": "ml-latest-small/ratings.csv",
    "MovieLens 1M, first 2,999 users": "ml-1m-part/ratings.dat.gz",
}
OUTSIDE_ATTACKS = ("epinions-average", "ml-100k-scattered", "movies-course", "beauty-gan")
RETAIL = "online-retail/online_retail.csv.gz"
BOOKS = "book-crossing/BX-Book-Ratings.part.csv"
CLEAN_SETS: dict[str, tuple[str, dict[str, object]]] = {
    **{name: (path, {}) for name, path in DATA_SETS.items()},
    "grocery-clean": ("attacks/grocery-clean.csv.gz", {}),
    "Book-Crossing": (BOOKS, {}),
    "Book-Crossing, without the zeros": (BOOKS, {"not_rated": "0"}),
    "Online Retail, customers": (RETAIL, {"user_col": "CustomerID"}),
    "Online Retail, invoices": (RETAIL, {}),
    "Groceries": ("groceries/groceries.csv", {}),
    "Bread Basket": ("bread-basket/BreadBasket_DMS.csv", {}),
    "FIMI retail": ("fimi/retail.dat", {}),
}

CAMOUFLAGE = {"noise": 0.5, "user_shift": 0.5, "target_shift": True, "popular_fillers": True}
SPREAD = {"targets": 20, "spread": True}
COPIES = {
    "attack": "bandwagon",
    "filler_source": "copied",
    "selected_items": 10,
    "selected_share": 0.9,
}
NAMED = ("random", "average", "bandwagon", "segment", "popular")
ATTACKS: dict[str, dict[str, object]] = {
    **{name: {"attack": name} for name in NAMED},
    "average, camouflaged": {"attack": "average", **CAMOUFLAGE},
    "average, camouflaged, 1% filler": {"attack": "average", "filler_size": 0.01, **CAMOUFLAGE},
    "average, thinned": {"attack": "average"},
    "average, camouflaged, thinned": {"attack": "average", **CAMOUFLAGE},
    **{f"{name}, 20 targets": {"attack": name, **SPREAD} for name in NAMED},
    "average, 20 targets, varied lengths": {"attack": "average", "vary_length": True, **SPREAD},
    "average, 20 targets, camouflaged": {"attack": "average", **SPREAD, **CAMOUFLAGE},
    "copies": COPIES,
    "copies, 20 targets": {**COPIES, **SPREAD},
    "average, 20 targets, by popularity, varied lengths": {
        "attack": "average",
        "popular_fillers": True,
        "vary_length": True,
        **SPREAD,
    },
}
ATTACK_SIZES = (0.03, 0.15)

PAPERS_SEGMENT = {"attack": "segment", "segment_item": [183, 185, 200, 234, 443]}
DISGUISE = {"popular_fillers": True, "filler_rating": "item", "vary_length": True}
DEFENDED_ATTACKS: dict[str, dict[str, object]] = {
    "the paper's segment": PAPERS_SEGMENT,
    "the same, disguised": PAPERS_SEGMENT | DISGUISE,
    "the same, each item at 70%": PAPERS_SEGMENT | DISGUISE | {"selected_share": 0.7},
    "copies": COPIES,
    "tailored": {"attack": "tailored", "search_budget": 40},
}


def contests() -> Iterator[Contest]:
    movielens = data_folder() / DATA_SETS["MovieLens 100K"]
    yield Contest("detect, MovieLens 100K", "detect", movielens, {})
    yield Contest("exposure bounds, MovieLens 100K", "exposure", movielens, {"search": False})


def report() -> None:
    report_outside_attacks()
    report_clean_sets()
    report_own_attacks()
    report_bursts()
    report_labels()
    report_defences()


def _print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _print_head(*names: str) -> None:
    print()
    _print_row(*names)
    _print_row("---", *["--:"] * (len(names) - 1))


def _labelled_sets() -> Iterator[tuple[str, pd.DataFrame, pd.DataFrame]]:
    for name in OUTSIDE_ATTACKS:
        yield name, *outside_attack(data_folder(), name)
    folder = data_folder() / "amazon-spam"
    rows = pd.read_csv(folder / "profiles.txt", sep=r"\s+", names=["user_id", "item_id", "rating"])
    yield "amazon-spam", rows, amazon_labels(folder)


def report_outside_attacks() -> None:
    _print_head("Data", "Fakes", "Flagged", "F1", "AUC", *PEERS)
    for name, rows, labels in _labelled_sets():
        judged = judge(rows, labels).join(peer_scores(rows), on="user_id")
        figures = [f1(judged)]
        figures += [roc_auc_score(judged.is_fake, judged[each]) for each in ("score", *PEERS)]
        counts = (f"{judged[column].sum():,}" for column in ("is_fake", "is_flagged"))
        _print_row(name, *counts, *(f"{each:.2f}" for each in figures))


def report_clean_sets() -> None:
    sources: dict[str, tuple[object, dict[str, object]]] = {
        name: (data_folder() / path, options) for name, (path, options) in CLEAN_SETS.items()
    }
    for name in OUTSIDE_ATTACKS:
        rows, labels = outside_attack(data_folder(), name)
        real_rows = rows[~rows.user_id.isin(labels.user_id[labels.is_fake])]
        sources[f"{name}, without its fakes"] = (real_rows, {})
    _print_head("Clean data", "Users", "Flagged", "Share")
    for name, (source, options) in sources.items():
        flags = robustsql.detect(source, db=fresh_path(), **options).table("suspects").is_flagged
        _print_row(name, f"{len(flags):,}", flags.sum(), f"{flags.mean():.2%}")


def report_own_attacks() -> None:
    def score(name: str, path: str, **options: object) -> float:
        if not name.endswith("thinned"):
            return f1_under_attack(data_folder() / path, **options)
        rows, labels = injected(data_folder() / path, **options)
        return f1(judge(thinned(rows, labels), labels))

    _print_head("F1 at attack size 3% / 15%", *DATA_SETS)
    # Each row has its own seed, and so its own target.
    for seed, (name, attack) in enumerate(ATTACKS.items()):
        scores = (
            [score(name, path, attack_size=size, seed=seed, **attack) for size in ATTACK_SIZES]
            for path in DATA_SETS.values()
        )
        _print_row(name, *(" / ".join(f"{each:.2f}" for each in pair) for pair in scores))


def report_bursts() -> None:
    """Real users are hired: 3% of them give one item the top rating, within a day."""
    _print_head("Hired users", "F1 with times", "Without")
    for name, path in DATA_SETS.items():
        rows = pd.read_csv(
            data_folder() / path,
            sep="::|,|\t",
            engine="python",
            names=["user_id", "item_id", "rating", "timestamp"],
            skiprows=int(path.endswith(".csv")),
        )
        early = rows[rows.timestamp < rows.timestamp.quantile(0.25)].item_id.unique()
        target = (rows.item_id.value_counts()[early] - 20).abs().sort_index().idxmin()
        hired = rows.user_id.drop_duplicates().sort_values().sample(frac=0.03, random_state=0)
        times = rows.timestamp.median() + np.random.default_rng(0).uniform(0, 86_400, len(hired))
        pushes = {"item_id": target, "rating": rows.rating.max(), "timestamp": times}
        rows = pd.concat([hired.to_frame().assign(**pushes), rows])
        rows = rows.drop_duplicates(["user_id", "item_id"])
        labels = rows[["user_id"]].assign(is_fake=rows.user_id.isin(hired)).drop_duplicates()
        scores = (f1(judge(each, labels)) for each in (rows, rows.drop(columns="timestamp")))
        _print_row(name, *(f"{each:.2f}" for each in scores))


def report_labels() -> None:
    scores = [cross_validated_f1(data_folder() / "amazon-spam", seed) for seed in range(5)]
    listed = ", ".join(f"{score:.4f}" for score in scores)
    print(f"\namazon-spam with labels, {FOLDS} folds: F1 {mean(scores):.4f} ({listed})")


def report_defences() -> None:
    source = data_folder() / DATA_SETS["MovieLens 100K"]
    _print_head("Hit ratio of rules", "No attack", "No defence", "filter")
    for name, attack in DEFENDED_ATTACKS.items():
        plain, defended = (
            robustsql.audit(
                source,
                model="rules",
                defence=defence,
                attack_size=0.15,
                targets=5,
                db=fresh_path(),
                **attack,
            )
            for defence in (None, "filter")
        )
        before, after = (run.table("results").iloc[0] for run in (plain, defended))
        figures = (after.clean_hit_ratio, before.hit_ratio, after.hit_ratio)
        _print_row(name, *(f"{each:.2f}" for each in figures))
    print("", *defended.summary.notes, sep="\n")
