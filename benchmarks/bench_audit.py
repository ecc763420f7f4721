"""Audits of MovieLens 100K, beside libraries that are refitted for each target and attack size.

A peer gets our fake profiles for nothing, and is timed on a few scenarios spread over the grid.
"""

import math
from collections.abc import Iterator
from functools import cache, partial

import duckdb
import fim
import numpy as np
import pandas as pd
import surprise

import robustsql
from benchmarks.harness import Contest, Peer, data_folder
from tests.scratch import fresh_path

SIZES = (0.01, 0.02, 0.05, 0.1, 0.15)
TARGETS = 50
# The peers have no shrinkage, so the models are the paper's.
GRID = {"table": "ratings", "paper": True, "attack_size": list(SIZES), "targets": TARGETS}
SLIM = {"model": "slim", "attack": "average", "targets": TARGETS}
TOP = 10
COLUMNS = ["user_id", "item_id", "rating"]


@cache
def source():
    path = fresh_path()
    with duckdb.connect(path) as connection:
        connection.execute(
            "create table ratings as select user_id, item_id, rating "
            "from read_csv(?, header = false, names = ['user_id', 'item_id', 'rating', 'time'])",
            [str(data_folder() / "ml-100k/u.data")],
        )
    return path


@cache
def experiment():
    """The test users, and the fake ratings by (target, size), which no model changes."""
    run = robustsql.audit(source(), model="rules", db=fresh_path(), **GRID)
    fakes = run.table("attack_profiles").groupby(["target_id", "attack_size"])
    return run.table("test_users")["user_id"], {key: rows[COLUMNS] for key, rows in fakes}


def scenarios(count) -> Iterator[tuple]:
    """(target, size), the attacked training set, and the test users' other ratings."""
    test_users, fakes = experiment()
    with duckdb.connect(source(), read_only=True) as connection:
        ratings = connection.table("ratings").df()
    is_test = ratings["user_id"].isin(test_users)
    targets = sorted({target for target, _ in fakes})
    for number in range(count):
        key = targets[number * len(targets) // count], SIZES[number % len(SIZES)]
        probes = ratings[is_test & (ratings["item_id"] != key[0])]
        yield key, pd.concat([ratings[~is_test], fakes[key]]), probes


def placement(scores, target):
    """The target's (score, rank) among scores by item, where NaN is no score."""
    score = scores[target]
    return score, 1 + np.sum(scores > score) + np.sum(scores[:target] == score)


def with_surprise(count):
    found = {}
    for key, training, probes in scenarios(count):
        # Surprise predicts only for the users that it was fitted on.
        everyone = pd.concat([training, probes])
        trainset = surprise.Dataset.load_from_df(everyone, surprise.Reader()).build_full_trainset()
        model = surprise.KNNWithMeans(k=20, sim_options={"name": "pearson"}, verbose=False)
        model.fit(trainset)
        # It has no floor on similarity, and test users must not be each other's neighbors.
        model.sim[model.sim < 0.1 - 1e-12] = 0
        model.sim[:, [trainset.to_inner_uid(user) for user in probes["user_id"].unique()]] = 0
        items = set(training["item_id"])
        for user, rated in probes.groupby("user_id")["item_id"]:
            scores = np.full(max(items) + 1, np.nan)
            for item in items - set(rated):
                prediction = model.predict(user, item, clip=False)
                if prediction.details["actual_k"]:
                    scores[item] = prediction.est
            found[*key, user] = placement(scores, key[0])
    return found


def with_lenskit(count):
    from lenskit.data import ItemList, RecQuery, from_interactions_df
    from lenskit.knn import UserKNNScorer

    found = {}
    for key, training, probes in scenarios(count):
        model = UserKNNScorer(max_nbrs=20, min_sim=0.1)
        model.train(from_interactions_df(training))
        items = np.sort(training["item_id"].unique())
        candidates = ItemList(item_ids=items)
        for user, rows in probes.groupby("user_id"):
            history = ItemList(
                item_ids=rows["item_id"].to_numpy(), rating=rows["rating"].to_numpy()
            )
            scores = np.full(max(items.max(), rows["item_id"].max()) + 1, np.nan)
            scores[items] = model(RecQuery(user_items=history), candidates).scores()
            scores[rows["item_id"]] = np.nan
            found[*key, user] = placement(scores, key[0])
    return found


def tokens_of(ratings):
    """Each rating's user, numbered from 0, and its token: twice the item, plus 1 for a like."""
    users, ids = pd.factorize(ratings["user_id"])
    points = ratings["rating"].to_numpy()
    is_like = points * np.bincount(users)[users] > np.bincount(users, points)[users]
    return users, ids, 2 * ratings["item_id"].to_numpy() + is_like


def best_rules(training):
    """(token, antecedent, confidence) of the root and of the 6,000 rules of highest lift."""
    users, ids, tokens = tokens_of(training)
    order = np.argsort(users, kind="stable")
    baskets = [part.tolist() for part in np.split(tokens[order], np.bincount(users).cumsum()[:-1])]
    least = math.ceil(len(ids) / 10)
    # Mode "o" counts a rule's support over both of its sides.
    rules = fim.arules(baskets, supp=-least, conf=0, report="abh", mode="o")
    root = [(token, (), count / len(ids)) for token, left, count, *_ in rules if not left]
    ranked = sorted(
        (-count / (of_left * of_token), -count, sorted(left), token, count / of_left)
        for token, left, count, of_left, of_token in rules
        if left
    )
    return root + [(token, left, confidence) for *_, left, token, confidence in ranked[:6000]]


def with_pyfim(count):
    found = {}
    for key, training, probes in scenarios(count):
        rules = sorted(best_rules(training), key=lambda rule: rule[0])
        users, ids, tokens = tokens_of(probes)
        # Token 0 pads the shorter antecedents, and everyone holds it.
        holds = np.zeros((2 * max(training["item_id"].max(), tokens.max()) + 2, len(ids)), bool)
        holds[tokens, users] = holds[0] = True
        longest = max(len(left) for _, left, _ in rules)
        lefts = np.array([[*left, *[0] * (longest - len(left))] for _, left, _ in rules])
        offers = holds[lefts].all(axis=1) * np.array([rule[2] for rule in rules])[:, None]
        offered, starts = np.unique([rule[0] for rule in rules], return_index=True)
        best = np.zeros(holds.shape)
        best[offered] = np.maximum.reduceat(offers, starts)
        scores = (best[1::2] - best[::2]).round(10)
        scores[holds[1::2] | holds[::2] | (best[1::2] + best[::2] == 0)] = np.nan
        for column, user in enumerate(ids):
            found[*key, user] = placement(scores[:, column], key[0])
    return found


def side_by_side(run, found):
    ours = run.table("hits").set_index(["target_id", "attack_size", "user_id"]).loc[list(found)]
    scores, ranks = np.array(list(found.values())).T
    return ours, scores, np.where(np.isnan(scores), np.inf, ranks)


def same_but_for_ties(run, found):
    """Surprise lets rounding noise choose among equally similar neighbors."""
    ours, scores, ranks = side_by_side(run, found)
    assert np.isclose(ours["score"], scores, atol=1e-8, rtol=0, equal_nan=True).mean() > 0.95
    assert (ours["is_hit"] == (ranks <= TOP)).mean() > 0.98


def same_trials(run, found):
    """LensKit has another similarity, so only the amount of work is alike."""
    ours, scores, _ = side_by_side(run, found)
    assert len(ours) == len(scores) and np.isfinite(scores).any()  # noqa: PT018


def same_placements(run, found):
    ours, scores, ranks = side_by_side(run, found)
    np.testing.assert_allclose(ours["score"], scores, atol=1e-9)
    np.testing.assert_array_equal(ours["rank"].dropna(), ranks[scores > 0])


def same_hits(run, other):
    pd.testing.assert_frame_equal(run.table("hits"), other.table("hits"), check_exact=True)


def same_panel(run, other):
    for column in ("target_id", "user_id"):
        assert set(run.table("hits")[column]) == set(other.table("hits")[column])


def peer(name, work, count, check, target):
    return Peer(name, lambda: work(count), check, target, scale=TARGETS * len(SIZES) / count)


def contests():
    experiment()
    label = f"{len(SIZES)} sizes, {TARGETS} targets, 50 users"
    yield Contest(
        f"kNN audit: {label}",
        "audit",
        source(),
        {"model": "knn", **GRID},
        [
            peer("Surprise", with_surprise, 5, same_but_for_ties, 200),
            peer("LensKit", with_lenskit, 10, same_trials, 15),
        ],
    )
    yield Contest(
        f"Rule audit: {label}",
        "audit",
        source(),
        {"model": "rules", **GRID},
        [peer("PyFIM and NumPy", with_pyfim, 25, same_placements, 10)],
    )
    retail = data_folder() / "online-retail/online_retail.csv.gz"
    refit = partial(robustsql.audit, retail, refit=True, **SLIM)
    yield Contest(
        f"slim audit: Online Retail, {TARGETS} targets",
        "audit",
        retail,
        SLIM,
        [Peer("our refit", lambda: refit(db=fresh_path()), same_hits, 10)],
    )
    one_attack = partial(robustsql.audit, source(), table="ratings", paper=True)
    yield Contest(
        "The default audit",
        "audit",
        source(),
        {"table": "ratings"},
        [Peer("one average attack", lambda: one_attack(db=fresh_path()), same_panel, 1 / 15)],
    )
