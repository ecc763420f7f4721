"""How well fake profiles are found and stopped."""

from collections.abc import Iterator
from statistics import mean

import robustsql
from benchmarks.harness import Contest, data_folder
from tests.defending.scoring import FOLDS, amazon_labels, cross_validated_f1, f1, f1_under_attack
from tests.scratch import fresh_path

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
