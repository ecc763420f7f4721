"""`evaluate` on top-N lists: its measures, intervals, splits, settings and finding."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.metrics import ndcg_score

import robustsql
from robustsql.commands import evaluate as command
from robustsql.recommending.evaluation import splits
from tests.data.ratings import frame, random_ratings
from tests.recommending.test_own_models import best_sellers, spy_on
from tests.reports.pages import page_of

RATINGS = frame(random_ratings(2, users=60, items=30, density=0.3))
PURCHASES = RATINGS[["user_id", "item_id"]]
DAYS = pd.Timestamp("2011-10-01") + pd.to_timedelta(np.arange(61), "D")


def pairs(rows):
    return set(zip(rows.user_id, rows.item_id, strict=True))


def arbitrary(train, profiles):
    """No two of a user's scores tie."""
    scores = best_sellers(train, profiles)
    return scores.assign(score=np.sin(scores.user_id * 31 + scores.item_id))


def worst_sellers(train, profiles):
    return best_sellers(train, profiles).eval("score = -score")


def test_measures_and_intervals_equal_those_of_scikit_learn_and_scipy():
    calls = []
    run = robustsql.evaluate(PURCHASES, model=[arbitrary, spy_on(calls)], folds=3, top=4)
    bought, measures, listed = pairs(PURCHASES), {}, set()
    for train, profiles in calls:
        scores = arbitrary(train, profiles)
        for user, known in profiles.groupby("user_id"):
            offers = scores[(scores.user_id == user) & ~scores.item_id.isin(known.item_id)]
            is_hidden = np.array([(user, item) in bought for item in offers.item_id])
            hits = is_hidden[np.argsort(-offers.score.to_numpy())[:4]].sum()
            ndcg = ndcg_score([is_hidden], [offers.score], k=4)
            measures[user] = (hits / 4, hits / is_hidden.sum(), ndcg, float(hits > 0))
            listed |= set(offers.nlargest(4, "score").item_id)
    measures = pd.DataFrame(measures, index=["precision", "recall", "ndcg", "hit_rate"]).T
    found = run.table("accuracy").set_index("model").loc["arbitrary"]
    for name, values in measures.items():
        interval = stats.ttest_1samp(values, 0).confidence_interval()
        assert found[name] == pytest.approx(values.mean())
        assert (found[f"{name}_low"], found[f"{name}_high"]) == pytest.approx(interval, abs=1e-5)
    assert found.catalogue_coverage == len(listed) / PURCHASES.item_id.nunique()
    assert not {"nmae", "coverage", "mae"} & set(found.index)
    assert "predictions" not in run.tables()

    ndcg = run.table("list_quality").pivot(index="user_id", columns="model", values="ndcg")
    gap = run.table("differences").set_index(["model", "rival"]).loc[("arbitrary", "popular")]
    paired = stats.ttest_rel(ndcg.arbitrary, ndcg.popular).confidence_interval()
    assert (gap.low, gap.high) == pytest.approx(paired, abs=1e-5)


@pytest.mark.parametrize("split", ["baskets", "ratings", "time"])
def test_the_model_is_given_everything_but_what_is_held_out(split):
    source = PURCHASES.assign(timestamp=DAYS[np.arange(len(PURCHASES)) % 61])
    calls = []
    folds = None if split == "time" else 3
    run = robustsql.evaluate(source, model=spy_on(calls), split=split, folds=folds)
    folds = [rows for _, rows in run.table("hidden_items").groupby("fold")]
    for (train, profiles), hidden in zip(calls, folds, strict=True):
        assert not pairs(hidden) & (pairs(train) | pairs(profiles))
        assert pairs(hidden) | pairs(profiles) == pairs(source[source.user_id.isin(hidden.user_id)])
        assert profiles.user_id.isin(train.user_id).all() == (split != "baskets")
        assert len(train) > 0.6 * len(source)


@pytest.mark.parametrize("are_baskets", [False, True])
def test_a_date_parts_what_is_learnt_from_what_is_tested(are_baskets):
    days = PURCHASES.user_id if are_baskets else np.arange(len(PURCHASES)) % 61
    source = PURCHASES.assign(timestamp=DAYS[days])
    earlier, later = (rows for _, rows in source.groupby(source.timestamp >= "2011-11-01"))
    calls = []
    run = robustsql.evaluate(source, model=spy_on(calls), test_from="2011-11-01")
    ((train, profiles),) = calls
    assert pairs(train) == pairs(earlier)
    hidden = pairs(run.table("hidden_items"))
    if are_baskets:
        assert hidden | pairs(profiles) == pairs(later)
    else:
        assert hidden == pairs(later[later.user_id.isin(earlier.user_id)])
        assert pairs(profiles) <= pairs(earlier)


def test_large_data_is_sampled_in_the_same_way_for_any_batches(monkeypatch):
    monkeypatch.setattr(command, "TRAINING_ROWS", 4 * len(RATINGS))
    monkeypatch.setattr(command, "FEWEST_TEST_USERS", 1)
    monkeypatch.setattr(command, "TEST_WORK", 9 * len(RATINGS))
    whole = robustsql.evaluate(RATINGS, model="popular", folds=10)
    sample = robustsql.evaluate(RATINGS, model="popular")
    predictions = sample.table("predictions")
    assert predictions.user_id.nunique() == sample.table("accuracy").users[0] == 9
    assert predictions.fold.max() <= 4
    assert len(predictions.merge(whole.table("predictions"))) == len(predictions)
    assert len(whole.table("predictions")) == len(RATINGS)
    assert "Tested 4 of 10 folds" in " ".join(sample.summary.notes)
    monkeypatch.setattr(splits, "TRAINING_ROWS_AT_ONCE", 1)
    again = robustsql.evaluate(RATINGS[::-1], model="popular")
    pd.testing.assert_frame_equal(again.table("accuracy"), sample.table("accuracy"))


def test_each_value_of_an_option_is_tried_as_if_alone_and_the_best_is_named(cli):
    RATINGS.to_csv("r.csv", index=False)
    values = ["--neighbors", 1, "--neighbors", 30]
    cli("evaluate", "r.csv", "--model", "knn", "--model", "popular", "--folds", 2, *values)
    run = robustsql.Run.open()
    found = run.table("accuracy").set_index("model")
    assert len(found) == 3
    alone = {}
    for count in (1, 30):
        single = robustsql.evaluate("r.csv", model="knn", folds=2, neighbors=count)
        alone[count] = single.table("accuracy").set_index("model").loc["knn"]
        assert list(found.loc[f"knn neighbors={count}"]) == list(alone[count])
    best = max(alone, key=lambda count: alone[count].ndcg)
    assert alone[1].ndcg != alone[30].ndcg
    assert f"2 settings of knn is at --neighbors {best}" in run.summary.finding
    assert (run.options["neighbors"], single.options["neighbors"]) == ([1, 30], 30)
    assert page_of(run).one("h1").text in run.summary.finding


def test_a_setting_that_learns_nothing_loses():
    run = robustsql.evaluate(PURCHASES, model="rules", min_support=[0.05, 1], folds=2)
    assert run.table("accuracy").set_index("model").ndcg["rules min_support=1"] == 0
    assert "is at --min-support 0.05." in run.summary.finding


def test_the_finding_and_the_page_know_of_ties_and_intervals():
    def nearly(train, profiles):
        scores = best_sellers(train, profiles)
        return scores[scores.user_id != missed]

    # Item 1 is in most baskets, item 2 in half, and so on.
    draw = np.random.default_rng(1)
    rows = [(user, i) for user in range(200) for i in range(1, 30) if draw.random() < 0.95 / i]
    source = pd.DataFrame(rows, columns=["user_id", "item_id"])
    quality = robustsql.evaluate(source, model="popular", folds=2).table("list_quality")
    missed = quality.user_id[quality.ndcg.idxmax()]
    run = robustsql.evaluate(source, model=[best_sellers, nearly, worst_sellers], folds=2)
    finding = run.summary.finding
    for words in ("ties with popular", "cannot be told from nearly", "and beats worst_sellers"):
        assert words in finding
    assert "The popular baseline beats worst_sellers." in finding
    page = page_of(run)
    assert page.one("h1").text == finding
    assert "wrong" not in page.one("header").text.lower()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "knn"}, "needs ratings"),
        ({"top": 0}, "tested by their lists"),
        ({"model": "rules", "neighbors": [1, 2]}, "no model here reads it"),
        ({"min_count": [1, 2], "defence": "filter"}, "give one value"),
        ({"model": "rules", "min_count": range(1, 200)}, "the limit is 100"),
        ({"test_from": "1/11/2011"}, "such as 2011-11-01"),
        ({"test_from": "2012-01-01"}, "nothing to test.*from 2011-10-02 to 2011-11-30"),
        ({"test_from": "2011-01-01"}, "nothing to learn from"),
        ({"test_from": "2011-11-01", "split": "users"}, "splits by time"),
        ({"where": "item_id = user_id"}, "has both an item to give the model and a like to hide"),
    ],
)
def test_refusals_name_the_cause(options, message):
    with pytest.raises(robustsql.RobustSQLError, match=message):
        robustsql.evaluate(PURCHASES.assign(timestamp=DAYS[PURCHASES.user_id]), **options)
