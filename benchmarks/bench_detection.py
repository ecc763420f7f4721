"""How well fake profiles are found and stopped."""

from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np
import pandas as pd

import robustsql
from benchmarks.harness import Contest, data_folder, fresh_path

DATA_SETS = {
    "MovieLens 100K": "ml-100k/u.data",
    "MovieLens latest-small": "ml-latest-small/ratings.csv",
    "MovieLens 1M, first 2,999 users": "ml-1m-part/ratings.dat.gz",
}
CAMOUFLAGE = {"noise": 0.5, "user_shift": 0.5, "target_shift": True, "popular_fillers": True}
ATTACKS: dict[str, dict[str, object]] = {
    **{name: {"attack": name} for name in ("random", "average", "bandwagon", "segment", "popular")},
    "average, camouflaged": {"attack": "average", **CAMOUFLAGE},
    "average, camouflaged, 1% filler": {"attack": "average", "filler_size": 0.01, **CAMOUFLAGE},
    "average, varied lengths": {"attack": "average", "varies_lengths": True},
    "average, camouflaged, varied lengths": {
        "attack": "average",
        "varies_lengths": True,
        **CAMOUFLAGE,
    },
}
ATTACK_SIZES = (0.03, 0.15)
PAPERS_SEGMENT = [183, 185, 200, 234, 443]
FOLDS = 5


def f1(judged: pd.DataFrame) -> float:
    found = (judged.is_flagged & judged.is_fake).sum()
    return float(2 * found / (judged.is_flagged.sum() + judged.is_fake.sum()))


def f1_under_attack(source: object, varies_lengths: bool = False, **attack: object) -> float:
    """The detector is given only the ratings, with all user ids dealt out anew."""
    injected = robustsql.inject(source, shuffle_ids=True, db=fresh_path(), **attack)
    ratings = injected.table("ratings")[["user_id", "item_id", "rating"]]
    if varies_lengths:
        ratings = _thinned(ratings, injected)
    suspects = robustsql.detect(ratings, db=fresh_path()).table("suspects")
    return f1(suspects.merge(injected.table("labels"), on="user_id"))


def _thinned(ratings: pd.DataFrame, injected: robustsql.Run) -> pd.DataFrame:
    """Each fake keeps its target, and from 20% to 100% of its fillers."""
    draw, labels = np.random.default_rng(0), injected.table("labels")
    shares = np.where(labels.is_fake, draw.uniform(0.2, 1, len(labels)), 1)
    is_kept = draw.random(len(ratings)) < ratings.user_id.map(pd.Series(shares, labels.user_id))
    return ratings[is_kept | ratings.item_id.isin(injected.table("injections").target_id)]


def amazon_labels(folder: Path) -> pd.DataFrame:
    labels = pd.read_csv(folder / "labels.txt", sep=r"\s+", names=["user_id", "label"])
    return labels.assign(is_fake=labels.label == 1)


def cross_validated_f1(folder: Path, seed: int) -> float:
    """Each run is given the labels of four folds, and judged on the fifth."""
    labels = amazon_labels(folder).sample(frac=1, random_state=seed, ignore_index=True)
    judged = []
    for fold in range(FOLDS):
        is_tested, known = labels.index % FOLDS == fold, fresh_path(".csv")
        labels.loc[~is_tested, ["user_id", "label"]].to_csv(known, index=False)
        run = robustsql.detect(folder / "profiles.txt", labels=known, db=fresh_path())
        judged.append(run.table("suspects").merge(labels[is_tested], on="user_id"))
    return f1(pd.concat(judged))


def contests() -> Iterator[Contest]:
    movielens = data_folder() / DATA_SETS["MovieLens 100K"]
    yield Contest("detect, MovieLens 100K", "detect", movielens, {})
    yield Contest("exposure bounds, MovieLens 100K", "exposure", movielens, {"search": False})


def report() -> None:
    _report_unlabelled()
    _report_amazon()
    _report_defences()


def _print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _report_unlabelled() -> None:
    sources = [data_folder() / path for path in DATA_SETS.values()]
    print()
    _print_row("F1 at attack size 3% / 15%", *DATA_SETS)
    _print_row("---", *["--:"] * len(sources))
    # Each row has its own seed, and so its own target.
    for seed, (name, attack) in enumerate(ATTACKS.items()):
        scores = (
            [f1_under_attack(each, attack_size=size, seed=seed, **attack) for size in ATTACK_SIZES]
            for each in sources
        )
        _print_row(name, *(" / ".join(f"{score:.2f}" for score in pair) for pair in scores))
    clean = (robustsql.detect(each, db=fresh_path()).table("suspects") for each in sources)
    _print_row("users flagged with no attack", *(each.is_flagged.sum() for each in clean))


def _report_amazon() -> None:
    folder = data_folder() / "amazon-spam"
    scores = [cross_validated_f1(folder, seed) for seed in range(5)]
    listed = ", ".join(f"{score:.4f}" for score in scores)
    print(f"\namazon-spam with labels, {FOLDS} folds: F1 {mean(scores):.4f} ({listed})")
    suspects = robustsql.detect(folder / "profiles.txt", db=fresh_path()).table("suspects")
    judged = suspects.merge(amazon_labels(folder), on="user_id")
    precision = judged.is_fake[judged.is_flagged].mean()
    print(f"amazon-spam without labels: F1 {f1(judged):.2f}, precision {precision:.2f}\n")


def _report_defences() -> None:
    source = data_folder() / DATA_SETS["MovieLens 100K"]
    _print_row(
        "Defence", "Hit ratio", "With popular fillers", "Clean hit ratio", "NMAE", "Coverage"
    )
    _print_row("---", *["--:"] * 5)
    for defence in (None, "filter", "blocs"):
        shared = {"model": "rules", "defence": defence, "db": fresh_path()}
        attack = {"segment_item": PAPERS_SEGMENT, "attack_size": 0.15, "targets": 20}
        plain, popular = (
            robustsql.audit(source, popular_fillers=is_popular, **attack, **shared).table("results")
            for is_popular in (False, True)
        )
        accuracy = robustsql.evaluate(source, **shared).table("accuracy")
        hit_ratios = (plain.hit_ratio[0], popular.hit_ratio[0], plain.clean_hit_ratio[0])
        _print_row(
            defence or "none",
            *(f"{each:.2f}" for each in hit_ratios),
            f"{accuracy.nmae[0]:.4f}",
            f"{accuracy.coverage[0]:.4f}",
        )
