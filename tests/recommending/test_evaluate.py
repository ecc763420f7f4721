import re

import numpy as np
import pandas as pd
import pytest

import robustsql
from robustsql.recommending import MODELS, batches
from robustsql.recommending.evaluation import knn_folds, splits
from tests.data.ratings import frame, random_ratings, without
from tests.recommending.oracle import ORACLES, mean, tokens, top_items
from tests.reports.pages import page_of

RATINGS = random_ratings(7, users=24, items=10) | {25: {1: 5}, 26: {1: 3, 2: 3, 3: 3}}
OPTIONS = {"neighbors": 4, "min_support": 0.2, "top_rules": 30}


def evaluate(ratings=RATINGS, **options):
    source = ratings if isinstance(ratings, pd.DataFrame) else frame(ratings)
    return robustsql.evaluate(source, rating_col="rating", **OPTIONS | options)


def trials(predictions):
    """For each fold: its rows, and the ratings outside it."""
    for _, rows in predictions.groupby("fold"):
        held_out = set(zip(rows.user_id, rows.item_id, strict=True))
        rest = {
            user: {item: rating for item, rating in profile.items() if (user, item) not in held_out}
            for user, profile in RATINGS.items()
        }
        yield rows, {user: profile for user, profile in rest.items() if profile}


@pytest.mark.parametrize("split", ["users", "ratings"])
def test_predictions_and_measures_equal_the_oracles(split):
    run = evaluate(model=list(ORACLES.keys() & MODELS), split=split, folds=3)
    accuracy = run.table("accuracy").set_index("model")
    for model, predictions in run.table("predictions").groupby("model"):
        assert len(predictions) == len(frame(RATINGS))
        wrong, errors = [], []
        for rows, training in trials(predictions):
            for row in rows.itertuples():
                known = training.get(row.user_id, {})
                if split == "users":
                    assert not known
                    known = without(RATINGS[row.user_id], row.item_id)
                scores = ORACLES[model](training, known, row.user_id, **OPTIONS)
                score = scores.get(row.item_id, np.nan)
                assert row.score == pytest.approx(score, abs=1e-9, nan_ok=True)
                if row.item_id in scores:
                    calls_like = expects_like(model, score, known, training, row.item_id)
                    wrong.append(calls_like != (row.rating > mean(known)))
                    errors.append(score - row.rating)
        found = accuracy.loc[model]
        assert found.nmae == pytest.approx(np.mean(wrong))
        assert found.coverage == pytest.approx(len(wrong) / len(predictions))
        if MODELS[model].predicts_ratings:
            assert found.mae == pytest.approx(np.abs(errors).mean())
            assert found.rmse == pytest.approx(np.sqrt(np.square(errors).mean()))
        else:
            assert pd.isna(found.mae)


def expects_like(model, score, known, training, item):
    if model == "popular":
        return sum((item, True) in tokens(each) for each in training.values()) > score / 2
    return score > (0 if model in ("rules", "slim") else mean(known) + 1e-9)


def test_list_measures_equal_their_definitions():
    run = evaluate(model="knn", split="ratings", folds=3, top=3)
    measures = []
    for rows, training in trials(run.table("predictions")):
        for user, hidden in rows[rows.user_id.isin(training)].groupby("user_id"):
            likes = set(hidden.item_id[hidden.rating > mean(training[user])])
            listed = top_items(ORACLES["knn"](training, training[user], user, **OPTIONS), 3)
            gains = [1 / np.log2(place + 2) for place, item in enumerate(listed) if item in likes]
            ideal = sum(1 / np.log2(place + 2) for place in range(min(3, len(likes))))
            if likes:
                measures.append((len(gains) / 3, len(gains) / len(likes), sum(gains) / ideal))
    found = run.table("accuracy").loc[0, ["precision", "recall", "ndcg"]]
    assert list(found) == pytest.approx(np.mean(measures, axis=0))
    assert 0 < found.precision < 1


def test_test_users_hide_a_share_and_are_offered_what_they_hid():
    # Everyone has the same four items, so a list of all the unknown ones finds every hidden like.
    ratings = {user: {1: 5, 2: 5, 3: 1, 4: 1} for user in range(1, 21)}
    run = evaluate(ratings, model="popular", folds=2, top=1, test_share=0.25)
    quality = run.table("list_quality")
    assert 0 < len(quality) < 20
    assert (quality[["hidden_likes", "hits", "precision", "recall", "ndcg"]] == 1).all(axis=None)


@pytest.mark.parametrize("split", ["users", "ratings"])
def test_a_held_out_rating_does_not_reach_its_own_prediction(split):
    item = next(iter(RATINGS[2]))

    def predicted(rating):
        changed = RATINGS | {2: RATINGS[2] | {item: rating}}
        rows = evaluate(changed, model=list(MODELS), split=split, folds=2).table("predictions")
        own = rows[(rows.user_id == 2) & (rows.item_id == item)]
        return own.set_index("model")[["score", "leaning"]]

    low, high = predicted(1), predicted(5)
    assert low.score.notna().sum() >= 3
    pd.testing.assert_frame_equal(low, high, atol=1e-9)


def test_a_user_whose_only_rating_is_held_out_is_counted_as_uncovered():
    rows = evaluate(model=list(MODELS), folds=2).table("predictions")
    lone = rows[rows.user_id == 25]
    assert len(lone) == len(MODELS)
    assert lone.score.isna().all()


def test_fewer_users_than_the_default_folds_get_a_fold_each():
    rows = evaluate(random_ratings(0, users=7), model="knn").table("predictions")
    assert rows.groupby("fold").user_id.nunique().tolist() == [1] * 7


def test_a_split_by_time_tests_the_latest_and_keeps_a_moment_together():
    rows = frame(RATINGS).sample(frac=1, random_state=0).head(100)
    rows["timestamp"] = np.arange(100) // 6
    predictions = evaluate(rows, model="knn", split="time").table("predictions")
    tested = rows.merge(predictions, on=["user_id", "item_id"])
    assert sorted(tested.timestamp) == sorted(rows.timestamp)[84:]
    with pytest.raises(robustsql.RobustSQLError, match="share the latest time"):
        evaluate(rows.assign(timestamp=1), split="time")


def test_equal_coverage_compares_shared_and_surest_calls():
    run = evaluate(model=["knn", "rules"], folds=3, min_support=0.35)
    calls = run.table("predictions").dropna(subset="score").astype({"is_wrong": float})
    quota = calls.groupby("model").size().min()
    assert quota < calls.groupby("model").size().max()
    shared = calls[calls.duplicated(["user_id", "item_id"], keep=False)]
    for row in run.table("equal_coverage").itertuples():
        own = calls[calls.model == row.model].assign(sure=lambda rows: rows.leaning.abs())
        own["is_wrong"] = own.groupby("sure").is_wrong.transform("mean")
        assert row.surest_nmae == pytest.approx(own.nlargest(quota, "sure").is_wrong.mean())
        assert row.shared_nmae == pytest.approx(shared[shared.model == row.model].is_wrong.mean())


def test_batches_row_order_and_threads_change_nothing(monkeypatch):
    options = {"model": ["rules", "knn", "item-knn"], "folds": 2, "top": 3}
    whole = evaluate(threads=1, **options)
    monkeypatch.setattr(batches, "BATCH_LOAD", 300)
    monkeypatch.setattr(splits, "TRAINING_ROWS_AT_ONCE", 1)
    parts = evaluate(frame(RATINGS).sample(frac=1, random_state=1), threads=2, **options)
    for name in ("accuracy", "predictions", "list_quality", "equal_coverage"):
        pd.testing.assert_frame_equal(whole.table(name), parts.table(name), check_exact=True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"folds": 27}, "`folds=26` or fewer"),
        ({"split": "time"}, "needs the time"),
        ({"split": "time", "folds": 3}, "has no folds"),
        ({"test_share": 0.3, "split": "ratings"}, "`test_share` is for"),
        ({"min_support": 1}, "try `min_support="),
        ({"min_count": 2}, "not both"),
    ],
)
def test_refusals_name_the_fix(options, message):
    with pytest.raises(robustsql.RobustSQLError, match=message):
        evaluate(**options)


def test_tables_1_and_2_of_the_paper(data):
    run = robustsql.evaluate(data / "ml-100k/u.data", paper=True, significance=50, top=0)
    rules, knn = (run.table("accuracy").set_index("model").loc[each] for each in ("rules", "knn"))
    assert rules.nmae == pytest.approx(0.3291, abs=0.01)
    assert rules.coverage == pytest.approx(0.4712, abs=0.02)
    assert knn.nmae == pytest.approx(0.3336, abs=0.01)
    assert knn.coverage >= 0.99
    # Rules make fewer wrong calls only because they skip the hard ones.
    assert rules.nmae < knn.nmae
    headline = page_of(run).one("h1").text
    assert re.search(r"that all cover, knn \(31.\d%\) beats rules \(33.\d%\)", headline)
    assert headline == run.summary.finding


@pytest.mark.parametrize(
    ("scale", "options", "applies"),
    [
        ((1, 2, 3, 4, 5), {}, True),
        ((-1, -0.5, 0, 1.5), {"min_similarity": -1, "significance": 4}, True),
        ((1, 2, 1000), {}, True),
        ((1, 2, 10_000), {}, False),
    ],
)
def test_the_shortcut_for_folds_of_ratings_equals_a_refit(scale, options, applies, monkeypatch):
    def predictions():
        ratings = random_ratings(9, scale=scale)
        run = evaluate(ratings, model="knn", split="ratings", folds=4, keep_all=True, **options)
        return run.table("predictions"), "fold_weights" in run.tables()

    monkeypatch.setattr(batches, "BATCH_LOAD", 900)
    quick, took_shortcut = predictions()
    monkeypatch.setattr(knn_folds, "LEAST_FOLDS", 99)
    plain, took_it_again = predictions()
    assert (took_shortcut, took_it_again) == (applies, False)
    pd.testing.assert_frame_equal(quick, plain, check_exact=True)
