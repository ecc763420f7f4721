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
