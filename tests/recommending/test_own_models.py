"""The user's own recommender: what it is given, what is made of its answer, and the examples."""

import json
import shutil
import uuid
from functools import partial
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest

import robustsql
from robustsql.recommending import batches
from tests.data.ratings import frame, random_ratings

EXAMPLES = Path(__file__).parents[2] / "examples"
RATINGS = frame(random_ratings(3, users=40, items=16, density=0.4))
PURCHASES = RATINGS[["user_id", "item_id"]]
BEST_SELLERS = """
    with counts as (select item_id, count(*) as score from train group by item_id)
    select * from (select distinct user_id from profiles) cross join counts; -- Ties go by id.
"""
AUDIT = {"attack": "average", "attack_size": "50%", "filler_size": "30%", "test_users": 6, "top": 3}


def best_sellers(train, profiles):
    counts = train.groupby("item_id").size().rename("score").reset_index()
    return profiles[["user_id"]].drop_duplicates().merge(counts, how="cross")


def spy_on(calls):
    def spy(train, profiles):
        calls.append((train.copy(), profiles.copy()))
        return best_sellers(train, profiles)

    return spy


def written(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8-sig")
    return name


def lists(source, model, **options):
    run = robustsql.recommend(source, model=model, **options)
    return run.table("recommendations")[["user_id", "rank", "item_id", "score"]]


@pytest.mark.parametrize("source", [RATINGS, PURCHASES], ids=["ratings", "purchases"])
def test_a_function_a_file_and_a_query_give_the_lists_of_the_same_model_of_ours(source):
    written("own/helper.py", f"from {__name__} import best_sellers")
    written("own/m.py", "from helper import best_sellers as top\nprint('loading')")
    wanted = lists(source, "popular")
    for model in (best_sellers, "own/m.py:top", Path(written("q.sql", BEST_SELLERS))):
        pd.testing.assert_frame_equal(lists(source, model), wanted)


@pytest.mark.parametrize(
    ("id_type", "spelt"),
    [
        ("varchar", "{:04}".format),
        ("uuid", lambda n: str(uuid.UUID(int=n))),
        ("bigint", lambda n: 2**62 + n),
        ("decimal(30)", lambda n: str(10**25 + n)),
        ("tinyint", int),
    ],
)
def test_ids_of_any_type_come_back_as_they_went(id_type, spelt):
    with duckdb.connect("shop.duckdb") as shop:
        shop.register("given", PURCHASES.map(spelt))
        shop.sql(f"create table sales as select cast(columns(*) as {id_type}) from given")
    wanted = lists("shop.duckdb", "popular")
    for model in (best_sellers, written("q.sql", BEST_SELLERS)):
        pd.testing.assert_frame_equal(lists("shop.duckdb", model), wanted)


def test_scores_of_any_sign_and_size_rank_and_held_items_may_be_masked():
    def masked(train, profiles):
        scores = best_sellers(train, profiles).merge(profiles.assign(held=True), how="left")
        scores["score"] = -1e-15 / scores.score.mask(scores.held.notna())
        scores.loc[scores.item_id == 1, "score"] = -np.inf
        return scores.astype({"user_id": float, "item_id": "category"})

    wanted = lists(PURCHASES, "popular", top=99).query("item_id != 1")
    found = lists(PURCHASES, masked, top=99)
    assert found.item_id.tolist() == wanted.item_id.tolist()


def test_a_cart_is_a_profile_of_nobody_in_the_training_set():
    calls = []
    found = lists(PURCHASES, spy_on(calls), cart=[2, 5])
    ((train, profiles),) = calls
    assert profiles.item_id.tolist() == [2, 5]
    assert not profiles.user_id.isin(train.user_id).any()
    assert found.item_id.tolist() == lists(PURCHASES, "popular", cart=[2, 5]).item_id.tolist()


def test_it_is_called_once_a_fold_however_small_the_batches(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_LOAD", 10)
    calls = []
    accuracy = robustsql.evaluate(RATINGS, model=spy_on(calls), folds=3).table("accuracy")
    assert len(calls) == 3
    assert list(calls[0][0]) == list(calls[0][1]) == ["user_id", "item_id", "rating"]
    ndcg = accuracy.set_index("model").ndcg
    assert ndcg["spy"] == ndcg["popular"] > 0


@pytest.mark.parametrize("defence", [(), "filter"])
def test_an_audit_of_it_equals_that_of_the_same_model_of_ours(defence):
    models = ["popular", best_sellers, written("q.sql", BEST_SELLERS)]
    run = robustsql.audit(RATINGS, model=models, targets=3, defence=defence, **AUDIT)
    results = run.table("results").set_index("model")[["clean_hit_ratio", "hit_ratio"]]
    assert len(results) == 3
    assert (results == results.loc["popular"]).all(axis=None)
    assert defence or results.hit_ratio["q"] > results.clean_hit_ratio["q"]


@pytest.mark.parametrize("spelt", [int, "u{}@example.com".format])
def test_neither_ids_types_nor_order_tell_the_fakes(spelt):
    source = frame(random_ratings(5, users=200, items=30, density=0.4))
    real = {frozenset(zip(x.item_id, x.rating, strict=True)) for _, x in source.groupby("user_id")}
    source["user_id"] = source.user_id.map(spelt)
    calls = []
    robustsql.audit(source, model=spy_on(calls), target=7, **AUDIT)
    clean, attacked = (pick((t for t, _ in calls), key=len) for pick in (min, max))
    assert attacked.dtypes.equals(clean.dtypes)
    assert attacked.user_id.is_monotonic_increasing
    is_fake = attacked.groupby("user_id").apply(
        lambda x: frozenset(zip(x.item_id, x.rating, strict=True)) not in real
    )
    assert is_fake.sum() == 97
    is_new = ~is_fake.index.isin(source.user_id)
    for clue in (is_new, np.arange(len(is_fake))):
        # Three standard errors.
        assert abs(np.corrcoef(is_fake, clue)[0, 1]) < 3 / np.sqrt(len(is_fake))
    for train, profiles in calls:
        assert not profiles.user_id.isin(train.user_id).any()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda s: None, "returned a NoneType. Return a pandas DataFrame"),
        (lambda s: s.to_numpy(), "returned a numpy.ndarray"),
        (lambda s: s.set_index("user_id"), r"returned the columns \(item_id, score\)"),
        (lambda s: s.assign(user_id=s.user_id - 1), "user_id 0, which is not in profiles"),
        (lambda s: s.assign(item_id=s.item_id + 0.25), "item_id 1.25, which is not in the data"),
        (lambda s: s.assign(item_id=None), "item_id None, which is not in the data"),
        (lambda s: pd.concat([s, s]), "several scores for user 1 and item"),
        (lambda s: s.assign(score=np.nan), "the score NaN for user 1 "),
        (lambda s: s.assign(score=np.inf), "the score inf for user 1 "),
        (lambda s: s.assign(score="high"), "the score high for user 1 "),
        (
            lambda s: s.nothing,
            r"raised AttributeError at line \d+ of test_own_models.py: .*nothing",
        ),
        (lambda s: exit(3), "raised SystemExit"),
    ],
)
def test_a_wrong_answer_gets_an_error_that_says_what_is_wrong(spoil, message):
    def spoilt(train, profiles):
        return spoil(best_sellers(train, profiles))

    with pytest.raises(robustsql.RobustSQLError, match=r"The model spoilt\(\) .*" + message):
        lists(PURCHASES, spoilt)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("q.sql", "delete from train", "one SELECT"),
        ("q.sql", "select 1; copy train to 'stolen.csv'", "one SELECT"),
        ("q.sql", "", "one SELECT"),
        ("q.sql", "select * from 'r.csv'", "disabled|Permission"),
        ("q.sql", "select * from scratch.main.accounts", "does not exist"),
        ("q.sql", "select *, rating as score from profiles", "rating"),
        ("m.py", "", r"m.py:NAME"),
        ("m.py:eas", "def ease(train, profiles): ...", "Did you mean 'ease'"),
        ("m.py:ease", "def ease(train): ...", "must take two arguments"),
        ("m.py:ease", "\nimport nowhere", "ModuleNotFoundError at line 2 of m.py"),
        ("m.py:ease", "def ease(:", "SyntaxError"),
        ("gone.sql", None, "Cannot read the model gone.sql"),
        ("ease()", None, "Give the function itself"),
    ],
)
def test_a_wrong_file_gets_an_error_that_says_what_is_wrong(name, text, message):
    PURCHASES.to_csv("r.csv", index=False)
    if text is not None:
        written(name.partition(":")[0], text)
    with pytest.raises(robustsql.RobustSQLError, match=message):
        lists("r.csv", name)
    assert not Path("stolen.csv").exists()


def test_models_of_one_name_are_never_confused():
    twins = [written(f"{folder}/q.sql", BEST_SELLERS) for folder in "ab"]
    for models in (twins, [best_sellers, partial(best_sellers)]):
        with pytest.raises(robustsql.RobustSQLError, match="2 models are named"):
            robustsql.evaluate(PURCHASES, model=models)
    worst = written("popular.sql", BEST_SELLERS.replace("count(*)", "-count(*)"))
    run = robustsql.evaluate(PURCHASES, model=[worst, worst, "popular"], folds=2, top=3)
    ndcg = run.table("accuracy").set_index("model").ndcg
    assert list(ndcg.index) == ["popular", "own-popular"]
    assert ndcg["own-popular"] < ndcg["popular"]
    assert run.options["model"] == ["popular.sql", "popular"]


@pytest.mark.parametrize("command", ["recommend", "evaluate", "audit", "exposure"])
def test_spark_refuses_before_any_work(command):
    with pytest.raises(robustsql.RobustSQLError, match="Spark cannot run the model"):
        getattr(robustsql, command)("r.csv", model=best_sellers, engine="spark", location="lake")
    assert not list(Path().iterdir())


def test_a_run_file_finds_it_beside_itself_and_what_it_prints_is_no_result(cli):
    written("job/m.py", f"from {__name__} import best_sellers\nprint('loading')")
    PURCHASES.to_csv("job/r.csv", index=False)
    toml = 'command = "evaluate"\nsource = "r.csv"\nmodel = "m.py:best_sellers"\nformat = "json"'
    result = cli("run", written("job/run.toml", toml + "\nfolds = 2"))
    assert "best_sellers" in str(json.loads(result.stdout))
    assert "loading" in result.stderr


def test_a_report_repeats_the_command_and_runs_no_code():
    written("m.py", f"from {__name__} import best_sellers as top\nopen('ran', 'w').close()")
    run = robustsql.evaluate(PURCHASES, model=["m.py:top", best_sellers], folds=2)
    Path("ran").unlink()
    assert "--model m.py:top" in Path(robustsql.report(run)).read_text("utf-8")
    assert not Path("ran").exists()


def test_an_interrupted_audit_does_not_resume_with_other_code():
    def audit(query):
        return robustsql.audit(RATINGS, model=[written("q.sql", query), last], targets=2, **AUDIT)

    def last(train, profiles):
        if stops and train.user_id.nunique() > RATINGS.user_id.nunique():
            raise KeyboardInterrupt
        return best_sellers(train, profiles)

    stops = True
    with pytest.raises(KeyboardInterrupt):
        audit(BEST_SELLERS)
    with duckdb.connect("robustsql.duckdb") as workspace:
        assert workspace.sql("select distinct model from audit_1.outcomes").fetchall() == [("q",)]
    stops = False
    after = audit(BEST_SELLERS.replace("count(*)", "item_id")).table("results").set_index("model")
    assert after.hit_ratio["q"] == after.clean_hit_ratio["q"]
    assert after.hit_ratio["last"] > after.clean_hit_ratio["last"]


@pytest.mark.parametrize(
    "example", ["co_purchase.sql", "ease.py:ease", "als.py:als", "biased_mf.py:biased_mf"]
)
def test_each_example_learns_tastes_and_repeats_itself(example):
    shutil.copytree(EXAMPLES, "examples")
    # Each of three groups likes its own 20 items, and now and then dislikes another's.
    draw = np.random.default_rng(0)
    rows = [
        (user, item, 5 if item % 3 == user % 3 else 1)
        for user in range(240)
        for item in range(60)
        if draw.random() < (0.6 if item % 3 == user % 3 else 0.1)
    ]
    source = pd.DataFrame(rows, columns=["user_id", "item_id", "rating"])
    first, second = (
        robustsql.evaluate(each, model=f"examples/{example}", folds=2)
        for each in (source, source[::-1])
    )
    ndcg = first.table("accuracy").set_index("model").ndcg
    assert ndcg.drop("popular").item() > 2 * ndcg["popular"]
    pd.testing.assert_frame_equal(first.table("top_lists"), second.table("top_lists"))


@pytest.mark.parametrize("users", [10, 40])
def test_the_ease_example_is_a_ridge_regression_of_each_item(users):
    from sklearn.linear_model import Ridge

    source = PURCHASES[PURCHASES.user_id <= users]
    held = pd.crosstab(source.user_id, source.item_id)
    for row in lists(source, f"{EXAMPLES}/ease.py:ease", top=1).head(5).itertuples():
        others = held.drop(columns=row.item_id)
        ridge = Ridge(alpha=300, fit_intercept=False).fit(others.to_numpy(), held[row.item_id])
        assert row.score == pytest.approx(ridge.coef_ @ others.loc[row.user_id])
