"""Small, plain recommenders to check the SQL ones against.

A profile is a dict from item to rating, and a training set is a dict from user to profile. An
oracle takes (training, profile, user, **options), and returns {item: score} for unrated items.
"""

import math
from collections import Counter
from fractions import Fraction
from types import SimpleNamespace

import numpy as np


def settings(paper=False, **given):
    """The options that a model runs with: the given ones, over the defaults or the paper's."""
    thin_evidence = (0.1, 0, 0) if paper else (0.01, 100, 10)
    defaults = dict(
        zip(("min_similarity", "significance", "shrinkage"), thin_evidence, strict=True)
    )
    return SimpleNamespace(**{"neighbors": 20, **defaults, **given})


def exact(number):
    return Fraction(str(number))


def similarity(one, other, significance=0):
    """Pearson's correlation over the shared keys, or None where there is none."""
    shared = sorted(one.keys() & other.keys())
    x, y = (np.array([float(side[key]) for key in shared]) for side in (one, other))
    if len(shared) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    damping = min(len(shared), significance) / significance if significance else 1
    return round(np.corrcoef(x, y)[0, 1] * damping, 12)


def mean(profile):
    return np.mean([float(rating) for rating in profile.values()])


def weighted_deviation(similarities, deviations, neighbors, min_similarity, shrinkage=0):
    """Resnick's sum over the most similar of the peers that have a deviation, or None."""
    eligible = [
        peer
        for peer in deviations
        if similarities[peer] is not None and similarities[peer] >= min_similarity
    ]
    chosen = sorted(eligible, key=lambda peer: (-similarities[peer], peer))[:neighbors]
    weights = np.array([similarities[peer] for peer in chosen])
    if not weights.any():
        return None
    return weights @ [deviations[peer] for peer in chosen] / (np.abs(weights).sum() + shrinkage)


def items_of(training):
    return sorted({item for profile in training.values() for item in profile})


def knn(training, profile, user=None, **options):
    given = settings(**options)
    peers = {peer: ratings for peer, ratings in training.items() if peer != user}
    similarities = {
        peer: similarity(profile, each, given.significance) for peer, each in peers.items()
    }
    means = {peer: mean(ratings) for peer, ratings in peers.items()}
    scores = {}
    for item in set(items_of(peers)) - profile.keys():
        deviations = {
            peer: each[item] - means[peer] for peer, each in peers.items() if item in each
        }
        deviation = weighted_deviation(
            similarities, deviations, given.neighbors, given.min_similarity, given.shrinkage
        )
        if deviation is not None:
            scores[item] = mean(profile) + deviation
    return scores


def tokens(profile):
    """The profile's (item, is_like) pairs."""
    total = sum(map(exact, profile.values()))
    return {(item, exact(rating) * len(profile) > total) for item, rating in profile.items()}


def frequent_itemsets(baskets, min_count, max_length=None):
    """{sorted tuple: count}, the empty itemset included."""
    holders = Counter(token for basket in baskets for token in basket)
    columns = sorted(token for token, count in holders.items() if count >= min_count)
    holds = np.array([[token in basket for token in columns] for basket in baskets])
    counts = {}

    def extend(itemset, rows, start):
        counts[itemset] = len(rows)
        if len(itemset) == max_length:
            return
        for column in start + np.flatnonzero(rows[:, start:].sum(axis=0) >= min_count):
            extend((*itemset, columns[column]), rows[rows[:, column]], column + 1)

    extend((), holds, 0)
    return counts


def graph_edges(
    baskets, *, min_support=0.1, min_count=None, top_rules=6000, max_length=None, paper=False, **_
):
    """(antecedent, token, confidence) of the rules of highest lift, and of the root."""
    least = min_count or math.ceil(exact(min_support) * len(baskets))
    counts = frequent_itemsets(baskets, least, max_length or (None if paper else 3))
    by_lift = sorted(
        (-Fraction(count, counts[left] * counts[(token,)]), -count, left, token)
        for itemset, count in counts.items()
        for token in itemset
        for left in [tuple(each for each in itemset if each != token)]
    )
    kept = [edge for edge in by_lift if edge[2]][:top_rules]
    kept += [edge for edge in by_lift if not edge[2]]
    return [(left, token, Fraction(-count, counts[left])) for _, count, left, token in kept]


def edge_scores(edges, held):
    best = Counter()
    for antecedent, token, confidence in edges:
        if held.issuperset(antecedent):
            best[token] = max(best[token], confidence)
    offered = {item for item, _ in best} - {item for item, _ in held}
    return {item: float(best[item, True] - best[item, False]) for item in offered}


def rules(training, profile, user=None, **options):
    edges = graph_edges([tokens(each) for each in training.values()], **options)
    return edge_scores(edges, tokens(profile)) if profile else {}


def item_knn(training, profile, user=None, **options):
    given = settings(**options)
    columns = {
        item: {rater: each[item] for rater, each in training.items() if item in each}
        for item in items_of(training)
    }
    deviations = {item: profile[item] - mean(columns[item]) for item in profile if item in columns}
    scores = {}
    for item in columns.keys() - profile.keys():
        similarities = {
            other: similarity(columns[item], columns[other], given.significance)
            for other in deviations
        }
        plain, shrunk = (
            weighted_deviation(similarities, values, given.neighbors, given.min_similarity, added)
            for values, added in (
                (deviations, 0),
                (
                    {other: np.sign(each or 0) for other, each in similarities.items()},
                    given.shrinkage,
                ),
            )
        )
        if plain is not None:
            # The shrunk mean of the signs is the neighbors' share of all the weight.
            scores[item] = mean(profile) + shrunk * (mean(columns[item]) + plain - mean(profile))
    return scores


def popular(training, profile, user=None, **_):
    raters = Counter(item for each in training.values() for item in each)
    return {item: count for item, count in raters.items() if profile and item not in profile}


def slim_weights(training, neighbors=64, penalty=25, **_):
    """{(held, item): weight}, each item's by a direct solution of its own equations.

    A best-seller's base weight has None for `held`.
    """
    items = items_of(training)
    held = np.array([[item in each for item in items] for each in training.values()], float)
    shares = np.minimum(1, np.ceil(1600 / held.sum(axis=1)) / 16)
    gram = held.T @ (held * shares[:, None])
    counts = np.diag(gram)
    support = held.mean(axis=0)
    best_sellers = np.argsort(-support, kind="stable")[:30]
    weights = {}
    for at, item in enumerate(items):
        closeness = np.round(gram[at] / (counts[at] ** 0.25 * counts**0.75 + 20), 12)
        ranked = np.argsort(-closeness, kind="stable")
        size = min(neighbors, max(16, np.ceil(neighbors * (0.25 + 3 * np.sqrt(support[at])))))
        near = [other for other in ranked if other != at and gram[at, other]][: int(size)]
        matrix = gram[np.ix_(near, near)] + np.diag(counts[near] + penalty)
        solution = np.linalg.solve(matrix, gram[near, at]).clip(min=0)
        for other, weight in zip(near, solution, strict=True):
            weights[items[other], item] = weight
        if at in best_sellers:
            weights[None, item] = (support[at] - solution @ support[near]) / 4
    return {pair: weight for pair, weight in weights.items() if weight > 1e-9}


def slim(training, profile, user=None, **options):
    scores = Counter()
    for (held, item), weight in slim_weights(training, **options).items():
        if profile and held in (None, *profile) and item not in profile:
            scores[item] += weight
    return dict(scores)


ORACLES = {"slim": slim, "knn": knn, "rules": rules, "item-knn": item_knn, "popular": popular}


def top_items(scores, top=None, *, positive_only=False):
    """Best first, and ties to the lower id."""
    eligible = [item for item, score in scores.items() if score > 0 or not positive_only]
    return sorted(eligible, key=lambda item: (-round(scores[item], 10), item))[:top]
