"""A recipient who has only a release and its thresholds, and guesses which item was hidden.

Every guesser picks among the items that are on no rule's right. Three look for a pile of rules
under the threshold. The last knows the method: it thins other items of the release in the same
way, and learns what a thinned item looks like beside those that have no rules by nature.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
import pandas as pd
import scipy.sparse
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import SplineTransformer

from robustsql.hiding.thin import (
    AIM_PERCENTS,
    BEHIND_PERCENTS,
    BEST_SELLERS,
    LEAST_SHARE_BEHIND,
    SLOPE_FACTOR,
)

PILES = ("just short", "within 10%", "within 30%")
GUESSERS = (*PILES, "best seller", "learned", "learned, trees", "learned, both")
# A rarer item has too few lines to have been thinned from a frequent one.
LEAST_PART_OF_SUPPORT = 0.3
PRACTICE_ITEMS = 400
# Items that sell together tend to sell about as well, so these few tell how well one should.
NEIGHBOURS = 5


@dataclass
class Release:
    held: scipy.sparse.csc_array
    items: list
    sizes: np.ndarray
    # For x => y, at [x, y].
    pairs: np.ndarray
    counts: np.ndarray
    min_count: int
    # For each x, the count at which x => y is minable.
    bars: np.ndarray

    @classmethod
    def of(cls, lines, support, confidence):
        baskets, ids = pd.factorize(lines.basket_id)
        columns, items = pd.factorize(lines.item_id)
        min_count = math.ceil(Fraction(support) * len(ids))
        common = np.bincount(columns) >= LEAST_PART_OF_SUPPORT * min_count
        held = scipy.sparse.csc_array((np.ones(len(lines), np.float32), (baskets, columns)))
        held = held[:, common]
        pairs = (held.T @ held).toarray()
        counts = pairs.diagonal().copy()
        np.fill_diagonal(pairs, 0)
        bars = np.maximum(min_count, np.ceil(float(confidence) * counts.astype(float) - 1e-9))
        return cls(held, list(items[common]), np.bincount(baskets), pairs, counts, min_count, bars)

    @cached_property
    def slope(self):
        is_frequent = self.counts >= self.min_count
        mean_sizes = self.held.T @ np.log(self.sizes) / self.counts
        sales = np.log(self.counts)
        return SLOPE_FACTOR * np.polyfit(sales[is_frequent], mean_sizes[is_frequent], 1)[0]

    def baskets_of(self, item):
        return self.held.indices[self.held.indptr[item] : self.held.indptr[item + 1]]

    def traits(self, baskets, together):
        """Of an item in these baskets, that shares so many with each other item."""
        count, sizes = len(baskets), self.sizes[baskets]
        strengths = np.sort(together / self.bars)[::-1]
        confidences = np.sort(together / (self.counts + 5))[::-1]
        lifts = np.sort(together * len(self.sizes) / (count * (self.counts + 20)))[::-1]
        nearest = np.argsort(-together / np.sqrt(self.counts))[:NEIGHBOURS]
        closest = nearest[0]
        alone, in_twos, in_few = (np.sum(sizes == 1), np.sum(sizes == 2), np.sum(sizes <= 4))
        return np.log(
            np.add(
                [
                    count,
                    *strengths[[0, 2, 9]],
                    *confidences[[0, 2, 9]],
                    *lifts[[0, 4]],
                    together.max() / count,
                    together[closest] / count,
                    self.counts[closest] / count,
                    np.exp(np.log(self.counts[nearest]).mean()) / count,
                    together[nearest].mean() / count,
                    together @ self.counts / (together.sum() + 1),
                    strengths[2] / (strengths[0] + 0.001),
                    (alone + 0.5) / count,
                    (alone + 0.5) / (in_twos + 0.5),
                    (alone + 0.5) / (in_few - alone + 0.5),
                    sizes[sizes > 1].mean() if alone < count else 1,
                ],
                0.001,
            )
        )

    def thinned(self, item, draw, rows):
        """The traits that an item with rules would have after the method."""
        baskets = self.baskets_of(item)
        aim = draw.integers(AIM_PERCENTS[0], AIM_PERCENTS[1] + 1)
        behind = draw.integers(BEHIND_PERCENTS[0], BEHIND_PERCENTS[1] + 1)
        best = np.sort(self.counts)[::-1][:BEST_SELLERS]
        most = max(best[behind * len(best) // 100] / len(baskets), LEAST_SHARE_BEHIND)
        together = self.pairs[:, item]
        while (minable := together >= self.bars).any():
            share, most = min(most, *(self.bars[minable] * aim // 100 / together[minable])), 1
            sizes = np.log(self.sizes[baskets])
            response = (share - 1) * np.log(1 - share) / share
            power = np.clip(self.slope * np.log(share) / (sizes.var() * response + 1e-9), -3, 3)
            clocks = np.log(draw.exponential(size=len(sizes))) - power * sizes
            baskets = baskets[np.argsort(clocks)][: int(share * len(baskets))]
            together = rows[baskets].sum(0)
            together[item] = 0
        return baskets, together


def guesses(release, right_sides=(), seed=0):
    """Each guesser's item. `right_sides` are those of longer rules, which cannot be it either."""
    strengths = release.pairs / release.bars[:, None]
    strongest = strengths.max(0)
    has_rules = strongest >= 1
    suspects = np.flatnonzero(~has_rules & ~pd.Index(release.items).isin(right_sides))
    short = release.bars[:, None] - release.pairs
    piles = (short <= 2, strengths >= 0.9, strengths >= 0.7)
    scores = [(pile.sum(0) + strongest / 9)[suspects] for pile in piles]
    scores.append(release.counts[suspects])

    draw, rows = np.random.default_rng(seed), release.held.tocsr()
    natural = [release.traits(release.baskets_of(at), release.pairs[:, at]) for at in suspects]
    practice = [
        release.traits(*release.thinned(at, draw, rows))
        for at in draw.choice(_worth_hiding(strengths), PRACTICE_ITEMS)
    ]
    traits, is_thinned = [*natural, *practice], [False] * len(natural) + [True] * len(practice)
    smooth = make_pipeline(SplineTransformer(n_knots=4), LogisticRegression(max_iter=500))
    by_curve = smooth.fit(traits, is_thinned).predict_proba(natural)[:, 1]
    # Each suspect is judged by the trees that did not learn it as a natural item.
    trees = ExtraTreesClassifier(
        100, min_samples_leaf=3, bootstrap=True, oob_score=True, random_state=seed
    )
    by_trees = trees.fit(traits, is_thinned).oob_decision_function_[: len(natural), 1]
    # The method leaves no strongest rule weaker than it did in practice.
    is_in_range = np.array(natural)[:, 1] >= np.array(practice)[:, 1].min()
    scores += [by_curve, by_trees, by_curve * by_trees * is_in_range]
    return {
        name: release.items[suspects[np.argmax(score)]]
        for name, score in zip(GUESSERS, scores, strict=True)
    }


def worth_hiding(release):
    return [release.items[at] for at in _worth_hiding(release.pairs / release.bars[:, None])]


def _worth_hiding(strengths):
    """The items on the right of three or more rules of two items."""
    return np.flatnonzero((strengths >= 1).sum(0) >= 3)
