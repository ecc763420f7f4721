import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression

import robustsql
from tests.data.ratings import frame, random_ratings
from tests.defending.scoring import cross_validated_f1, f1_under_attack

COLUMNS = ["user_id", "item_id", "rating"]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    db = tmp_path_factory.mktemp("clean") / "work.duckdb"
    run = robustsql.generate("ratings", users=400, items=400, mean_length=40, db=db)
    return run.table("ratings")[COLUMNS]


@pytest.fixture(scope="module")
def attacked(clean, tmp_path_factory):
    db = tmp_path_factory.mktemp("attacked") / "work.duckdb"
    run = robustsql.inject(clean, target=300, shuffle_ids=True, db=db)
    return run.table("ratings")[COLUMNS], run.table("labels")[["user_id", "is_fake"]]


def written(labels):
    labels.astype({"is_fake": int}).to_csv("labels.csv", index=False)
    return "labels.csv"


@pytest.mark.parametrize("attack", ["random", "average", "bandwagon", "segment", "love-hate"])
def test_each_attack_is_found_without_being_named(clean, attack):
    assert f1_under_attack(clean, attack=attack, attack_size=0.05) >= 0.9


def test_clean_data_has_no_suspect(clean):
    run = robustsql.detect(clean)
    assert not run.table("suspects").is_flagged.any()
    assert run.table("attacked_items").empty


def test_a_minority_of_opposite_taste_is_not_flagged_and_fakes_beside_it_are():
    opposed = frame(random_ratings(1, users=600, items=200, density=0.15))
    run = robustsql.detect(opposed)
    assert run.table("verdicts").is_taste.any()
    assert not run.table("suspects").is_flagged.any()
    assert f1_under_attack(opposed, attack="segment", attack_size=0.15) >= 0.9


def test_the_target_is_named_and_fakes_score_highest(attacked):
    ratings, labels = attacked
    run = robustsql.detect(ratings)
    (item,) = run.table("attacked_items").itertuples()
    assert (item.item_id, item.intent) == (300, "push")
    suspects = run.table("suspects").merge(labels)
    fakes, others = suspects[suspects.is_fake], suspects[~suspects.is_fake]
    assert fakes.score.min() > others.score.quantile(0.99)
    assert fakes.reasons.str.contains("look-alikes who push item 300").all()
    real_ratings = ratings.merge(suspects[~suspects.is_flagged]).query("item_id == 300").rating
    assert item.mean_rating_unflagged == pytest.approx(real_ratings.mean())


def test_ids_row_order_threads_and_the_unit_of_ratings_change_nothing(attacked):
    ratings, _ = attacked
    disguised = ratings.assign(user_id=10_000 - ratings.user_id, rating=2 * ratings.rating - 20)
    first = robustsql.detect(ratings, threads=1).table("suspects").sort_values("user_id")
    second = robustsql.detect(disguised.sample(frac=1, random_state=0), threads=2).table("suspects")
    second = second.sort_values("user_id", ascending=False)
    assert first.is_flagged.tolist() == second.is_flagged.tolist()
    assert first.score.tolist() == pytest.approx(second.score.tolist(), abs=1e-4)


def test_times_give_away_profiles_that_nothing_else_does(clean):
    """Some real users are made to push an item, each writing a whole profile within a minute."""
    draw = np.random.default_rng(0)
    hired = draw.choice(clean.user_id.unique(), 30, replace=False)
    pushes = pd.DataFrame({"user_id": hired, "item_id": 50, "rating": 5})
    ratings = pd.concat([pushes, clean]).drop_duplicates(COLUMNS[:2])
    seconds = np.where(ratings.user_id.isin(hired), 60, 10**7)
    ratings["timestamp"] = 10**9 + draw.integers(0, seconds)
    suspects = robustsql.detect(ratings).table("suspects")
    assert set(suspects.user_id[suspects.is_flagged]) == set(hired)
    assert not robustsql.detect(ratings, times=False).table("suspects").is_flagged.any()


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 1, 3)],
        [(user, item, 1) for user in range(30) for item in range(4)],
        [(user, user % 3, 5 if user % 3 else 1) for user in range(300)],
        [(user, user + step, 1 + 4 * step) for user in range(3000) for step in (0, 1)],
    ],
    ids=["one rating", "all alike", "one rating each", "two ratings each"],
)
def test_thin_data_is_scored_and_nobody_is_flagged(rows):
    ratings = pd.DataFrame(rows, columns=COLUMNS)
    suspects = robustsql.detect(ratings).table("suspects")
    assert len(suspects) == ratings.user_id.nunique()
    assert suspects.score.between(0, 0.5).all()
    assert not suspects.is_flagged.any()


def test_the_weights_are_those_of_scikit_learn(attacked):
    ratings, labels = attacked
    known = labels[labels.user_id % 2 == 0]
    run = robustsql.detect(ratings, labels=written(known), keep_all=True)
    features = run.table("features").pivot(index="user_key", columns="feature_key", values="value")
    given = run.table("labels")
    peer = LogisticRegression(fit_intercept=False, solver="newton-cholesky", tol=1e-10)
    peer.fit(features.loc[given.user_key], given.is_fake)
    model = run.table("model").sort_values(["family", "feature"])
    assert model.weight.tolist() == pytest.approx(peer.coef_[0], abs=1e-4)
    suspects = run.table("suspects").merge(labels)
    assert suspects.is_flagged.equals(suspects.is_fake)


def test_a_users_own_label_reaches_none_of_their_features(attacked):
    ratings, labels = attacked
    user = labels.user_id[labels.is_fake].iloc[0]
    own_rows = []
    for known in (labels, labels[labels.user_id != user]):
        run = robustsql.detect(ratings, labels=written(known), replace=True)
        tied_labels = run.table("tied_labels").merge(run.table("users"))
        own_rows.append(tied_labels[tied_labels.user_id == user].to_dict("records"))
    assert own_rows[0] == own_rows[1] != []


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([(1, 1), (2, 1)], "Every user in `labels` is fake"),
        ([(1, 1), (1, 0), (2, 0)], "both fake and genuine"),
        ([(77, 1), (78, 0)], "No user in `labels` has a rating"),
    ],
)
def test_labels_that_teach_nothing_are_refused(rows, message):
    ratings = pd.DataFrame([(1, 1, 5), (2, 1, 3)], columns=COLUMNS)
    labels = written(pd.DataFrame(rows, columns=["user_id", "is_fake"]))
    with pytest.raises(robustsql.RobustSQLError, match=message):
        robustsql.detect(ratings, labels=labels)


@pytest.mark.parametrize("source", ["ml-100k/u.data", "ml-latest-small/ratings.csv"])
def test_movielens(data, source):
    assert robustsql.detect(data / source).table("suspects").is_flagged.mean() <= 0.01
    assert f1_under_attack(data / source, attack="average", attack_size=0.03) >= 0.9


def test_amazon_colluders_are_learned_from_labels(data):
    assert cross_validated_f1(data / "amazon-spam", seed=0) >= 0.95
