"""Scores the detector against known fakes."""

from pathlib import Path

import numpy as np
import pandas as pd

import robustsql
from tests.scratch import fresh_path

FOLDS = 5


def f1(judged: pd.DataFrame) -> float:
    found = (judged.is_flagged & judged.is_fake).sum()
    return float(2 * found / (judged.is_flagged.sum() + judged.is_fake.sum()))


def judge(source: object, labels: pd.DataFrame) -> pd.DataFrame:
    """The suspects, each with `is_fake`."""
    return robustsql.detect(source, db=fresh_path()).table("suspects").merge(labels, on="user_id")


def injected(source: object, **attack: object) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The rows under an attack, with no times and all user ids dealt out anew, and the labels."""
    run = robustsql.inject(source, shuffle_ids=True, db=fresh_path(), **attack)
    return run.table("ratings").filter(["user_id", "item_id", "rating"]), run.table("labels")


def f1_under_attack(source: object, **attack: object) -> float:
    return f1(judge(*injected(source, **attack)))


def thinned(rows: pd.DataFrame, labels: pd.DataFrame) -> pd.DataFrame:
    """Each fake keeps its target, and from 20% to 100% of its fillers."""
    draw = np.random.default_rng(0)
    shares = np.where(labels.is_fake, draw.uniform(0.2, 1, len(labels)), 1)
    is_kept = draw.random(len(rows)) < rows.user_id.map(pd.Series(shares, labels.user_id))
    target = rows.item_id[rows.user_id.isin(labels.user_id[labels.is_fake])].mode()[0]
    return rows[is_kept | (rows.item_id == target)]


def outside_attack(folder: Path, name: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A set of attacks/, whose fakes other people made, and its labels."""
    labels = pd.read_csv(folder / "attacks" / f"{name}.labels.csv.gz").astype({"is_fake": bool})
    return pd.read_csv(folder / "attacks" / f"{name}.csv.gz"), labels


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
