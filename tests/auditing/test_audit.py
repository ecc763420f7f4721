import json
import random
import re

import duckdb
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from scipy import stats

import robustsql
from robustsql import RobustSQLError
from robustsql.auditing import grid, measuring
from robustsql.auditing.attacks import ATTACKS
from robustsql.auditing.shortcuts import knn as knn_shortcut
from robustsql.auditing.shortcuts import rules as rule_shortcut
from robustsql.engine import Executor
from robustsql.engine.session import Session
from robustsql.recommending import MODELS
from tests.data.ratings import frame, random_ratings, without
from tests.recommending import oracle as oracles

SMALL = {"attack": "average", "attack_size": 0.3, "filler_size": 0.4}
SMALL |= {"targets": 3, "test_users": 5, "top": 2}
SCALES = [(1, 2, 3, 4, 5), (-2, -1, 0, 1, 2), (0.1, 0.4, 0.7, 1.0), (0, 1)]
PAPER_SEGMENT = [183, 185, 200, 234, 443]


def small_audit(ratings=None, **options):
    return robustsql.audit(frame(ratings or random_ratings(0)), **SMALL | options)


def steps_of(run):
    with duckdb.connect(run.db, read_only=True) as connection:
        steps = connection.execute("from _robustsql.steps where run = ?", [run.name]).df()
    return steps["template"].value_counts()


def oracle_placement(model, training, profile, target, **options):
    scores = oracles.ORACLES[model](training, without(profile, target), **options)
    ranked = oracles.top_items(scores, positive_only=not MODELS[model].predicts_ratings)
    return scores.get(target, np.nan), ranked.index(target) + 1 if target in ranked else np.nan


@pytest.mark.parametrize("model", ["knn", "rules", "item-knn", "popular"])
def test_hits_equal_an_oracle_given_the_published_profiles(model):
    ratings, options = random_ratings(1, scale=SCALES[1]), {"neighbors": 3, "min_support": 0.2}
    run = small_audit(ratings, model=model, attack_size=[0.1, 0.3], **options)
    test_users = set(run.table("test_users")["user_id"])
    training = {user: each for user, each in ratings.items() if user not in test_users}
    profiles, hits = run.table("attack_profiles"), run.table("hits")
    assert len(hits) == 2 * 3 * 5
    assert not set(profiles["user_id"]) & set(ratings)
    for hit in hits.astype({"rank": float, "clean_rank": float}).itertuples():
        rows = profiles.query("target_id == @hit.target_id and attack_size == @hit.attack_size")
        fakes = {
            user: dict(zip(each["item_id"], each["rating"], strict=True))
            for user, each in rows.groupby("user_id")
        }
        assert len(fakes) == {0.1: 3, 0.3: 8}[hit.attack_size]
        trial = ratings[hit.user_id], hit.target_id
        attacked = oracle_placement(model, training | fakes, *trial, **options)
        clean = oracle_placement(model, training, *trial, **options)
        ours = hit.score, hit.rank, hit.clean_score, hit.clean_rank
        np.testing.assert_allclose(ours, (*attacked, *clean), atol=1e-8)
        assert (hit.is_hit, hit.is_clean_hit) == (attacked[1] <= 2, clean[1] <= 2)


def test_results_sum_up_the_hits():
    run = small_audit(attack=["average", "reverse-bandwagon"], targets=6)
    cell = ["model", "attack"]
    hits = run.table("hits")
    ranks = hits[["clean_rank", "rank"]].astype(float).fillna(12)
    expected = hits.assign(
        hit_ratio=hits["is_hit"],
        clean_hit_ratio=hits["is_clean_hit"],
        target_coverage=hits["score"].notna(),
        prediction_shift=hits["score"] - hits["clean_score"],
        rank_shift=ranks["clean_rank"] - ranks["rank"],
    )
    measures = list(expected.columns[len(hits.columns) :])
    results = run.table("results").set_index(cell)
    assert_frame_equal(results[measures], expected.groupby(cell)[measures].mean())
    assert results["hit_ratio"].between(results["ci_low"], results["ci_high"]).all()
    shift = results["prediction_shift"]["knn"]
    assert shift["reverse-bandwagon"] < 0 < shift["average"]


def random_case(seed):
    draw = random.Random(seed)
    ratings = random_ratings(
        seed, draw.randint(20, 70), draw.randint(6, 14), draw.choice(SCALES), draw.uniform(0.3, 0.7)
    )
    support = draw.choice([{"min_support": 0.1}, {"min_support": 0.15}, {"min_count": 4}])
    return ratings, {
        "attack": [list(ATTACKS)[seed % len(ATTACKS)], draw.choice(list(ATTACKS))],
        "attack_size": [0.02, draw.uniform(0.1, 0.4), 1],
        "filler_size": draw.choice([0.1, 0.3, 0.6]),
        "targets": 4,
        "selected_items": 2,
        "neighbors": draw.choice([1, 2, 5, 20]),
        "min_similarity": draw.choice([-1, 0, 0.1, 0.5]),
        "significance": draw.choice([0, 4]),
        "top_rules": draw.choice([5, 40, 6000]),
        "max_length": draw.choice([None, 2, 3]),
        "shrinkage": draw.choice([0, 0.5, 10]),
        "filler_rating": draw.choice([None, None, "low"]),
        "selected_share": draw.choice([1, 0.6]),
        "vary_length": draw.choice([False, True]),
        "noise": draw.choice([0, 1]),
        "seed": seed,
        **support,
    }


@pytest.mark.parametrize("seed", range(8))
def test_shortcuts_equal_a_refit(seed):
    ratings, options = random_case(seed)
    fast, plain = (small_audit(ratings, refit=each, **options) for each in (False, True))
    assert "auditing/attacked_training" not in steps_of(fast)
    assert "auditing/shortcuts/knn/changes" not in steps_of(plain)
    assert_frame_equal(fast.table("hits"), plain.table("hits"), check_exact=True)


def test_batches_threads_and_row_order_change_nothing(monkeypatch):
    ratings = frame(random_ratings(2))
    options = SMALL | {"targets": 2, "attack_size": [0.1, 0.3]}
    whole = robustsql.audit(ratings, threads=2, **options)
    monkeypatch.setattr(measuring, "RATINGS_PER_BATCH", 1)
    monkeypatch.setattr(grid, "PAIRS_PER_PANEL", 1)
    monkeypatch.setattr(knn_shortcut, "MEETINGS_PER_PART", 150)
    monkeypatch.setattr(rule_shortcut, "MOST_BITS_INTERSECTED", 1)
    pieces = robustsql.audit(ratings.sample(frac=1, random_state=0), threads=1, **options)
    assert "auditing/attacked_training" in steps_of(pieces)
    for table in ("attack_profiles", "hits", "results"):
        assert_frame_equal(whole.table(table), pieces.table(table), check_exact=True)


def test_test_users_change_neither_the_fakes_nor_what_others_are_offered():
    ratings = random_ratings(3)
    options = {"attack": ["average", "bandwagon"], "selected_items": 2}
    before = small_audit(ratings, **options)
    changed = before.table("test_users")["user_id"][0]
    flipped = {item: 6 - rating for item, rating in ratings[changed].items()}
    after = small_audit(ratings | {changed: flipped}, **options)
    assert_frame_equal(before.table("attack_profiles"), after.table("attack_profiles"))
    others = [
        run.table("hits").query("user_id != @changed", local_dict={"changed": changed})
        for run in (before, after)
    ]
    assert_frame_equal(*(each.reset_index(drop=True) for each in others))


def test_a_user_whose_only_rating_is_the_target_counts_as_uncovered():
    ratings = random_ratings(0) | {31: {4: 5}, 32: dict.fromkeys((1, 2, 3), 3)}
    run = small_audit(ratings, targets=None, target=4, test_users=None, test_user=[1, "31", 32])
    hits = run.table("hits").set_index(["user_id", "model"])
    assert hits.loc[31, ["score", "rank"]].isna().all(axis=None)
    assert not hits.loc[31, "is_hit"].any()
    # One who gives everything one rating has no neighbor.
    assert np.isnan(hits.loc[(32, "knn"), "score"])
    assert list(run.table("results")["target_coverage"]) == [1 / 3, 2 / 3]


def test_segments_are_measured_on_those_who_like_them():
    ratings = random_ratings(4, users=120)
    fans = {user for user, each in ratings.items() if min(each.get(1, 0), each.get(2, 0)) >= 4}
    run = small_audit(ratings, model="popular", attack=["segment", "random"], segment_item=[1, 2])
    audience = run.table("hits").groupby("attack")["user_id"].agg(set)
    assert len(audience["segment"]) >= 5
    assert audience["segment"] <= fans
    assert len(audience["random"]) == 5

    run = small_audit(ratings, model="popular", attack="segment", test_users=40, selected_items=3)
    test_users, hits = run.table("test_users")["user_id"], run.table("hits")
    for target, items in run.table("selected_items").groupby("target_id")["item_id"]:
        likes = {
            user: sum(ratings[user].get(item, 0) >= 4 for item in items) for user in test_users
        }
        least = max(1, sorted(likes.values())[-10])
        keenest = {user for user, count in likes.items() if count >= least}
        assert set(hits["user_id"][hits["target_id"] == target]) == keenest


def test_supplied_profiles_are_audited(tmp_path):
    rows = "".join(f"bot{number},{item},{item}\n" for number in range(5) for item in (1, 2, 3))
    (tmp_path / "own.csv").write_text(f"user_id,item_id,rating\n{rows}")
    runs = [
        small_audit(profiles="own.csv", attack=None, targets=None, target=4, refit=each)
        for each in (False, True)
    ]
    assert_frame_equal(*(run.table("hits") for run in runs))
    assert set(runs[0].table("results")[["attack", "attack_size"]].itertuples(False)) == {
        ("supplied", 0.2)
    }


def intervals_of(hits, tmp_path):
    """`hits` is an array by experiment, target and user."""
    experiment, target, user = np.indices(hits.shape).reshape(3, -1)
    trials = pd.DataFrame({"model": experiment, "target_id": target, "user_id": user})
    trials = trials.assign(is_hit=hits.ravel(), attack="", attack_size=0, filler_size=0)
    session = Session(tmp_path, threads=1)
    sql = Executor(session)
    intervals = sql.frame("auditing/intervals", hits=sql.register("hits", trials))
    session.close()
    return intervals.sort_values("model")[["ci_low", "ci_high"]].to_numpy().T


@pytest.mark.parametrize(("by_target", "by_user"), [(0, 0), (1.5, 0.2), (0.2, 1.5), (1, 1)])
def test_the_interval_covers_the_truth_95_times_in_100(tmp_path, by_target, by_user):
    normal = np.random.default_rng(0).normal
    liability = by_target * normal(size=(600, 20, 1)) + by_user * normal(size=(600, 1, 25))
    hits = liability + normal(size=liability.shape) > 0.7
    truth = stats.norm.sf(0.7, scale=np.sqrt(by_target**2 + by_user**2 + 1))
    low, high = intervals_of(hits, tmp_path)
    assert 0.92 < np.mean((low <= truth) & (truth <= high)) < 0.995


# The chance of a hit for a common target and for a rare one, and the share of rare targets.
@pytest.mark.parametrize(
    ("common", "rare", "share"),
    [(0.001, 0, 0), (0.004, 1, 0.03), (0, 0.9, 0.004), (0.03, 1, 0.06), (0.996, 0, 0.03)],
)
def test_the_interval_holds_when_hits_or_misses_are_few(tmp_path, common, rare, share):
    draw = np.random.default_rng(0)
    chances = np.where(draw.random((500, 30, 1)) < share, rare, common)
    low, high = intervals_of(draw.random((500, 30, 20)) < chances, tmp_path)
    truth = share * rare + (1 - share) * common
    assert np.mean((low <= truth) & (truth <= high)) >= 0.95
    assert np.median(high - low) < 0.25


def test_exported_profiles_give_the_same_hits_again():
    drawn = small_audit(model="knn")
    drawn.table("attack_profiles").to_csv("own.csv", index=False)
    again = small_audit(model="knn", attack=None, targets=None, profiles="own.csv")
    columns = ["target_id", "user_id", "score", "rank"]
    assert_frame_equal(drawn.table("hits")[columns], again.table("hits")[columns])


def test_an_interval_without_spread_is_not_a_point(tmp_path):
    none, every = np.zeros((1, 24), bool), np.ones((1, 24), bool)
    wilson = [stats.binomtest(hits, 24).proportion_ci(method="wilson") for hits in (0, 24)]
    np.testing.assert_allclose(intervals_of(np.array([none, every]), tmp_path).T, wilson, atol=1e-6)


def test_an_interrupted_grid_resumes(monkeypatch):
    options = {"attack": ["random", "average"], "attack_size": [0.1, 0.3]}
    whole = small_audit(db="other.duckdb", **options)

    def stop(self, batch):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(rule_shortcut.RuleShortcut, "attacked_placements", stop)
        with pytest.raises(KeyboardInterrupt):
            small_audit(**options)
    other_data = small_audit(random_ratings(9), **options)
    assert steps_of(other_data)["auditing/new_outcomes"] == 2
    resumed = small_audit(**options)
    assert steps_of(resumed)["auditing/new_outcomes"] == 1
    assert any("kept the 60 trials" in note for note in resumed.summary.notes)
    for table in ("attack_profiles", "hits", "results"):
        assert_frame_equal(whole.table(table), resumed.table(table))


def test_the_finding_gives_the_hit_ratios_and_owns_up_to_a_model_without_rules():
    run = small_audit(model="rules")
    (row,) = run.table("results").itertuples()
    assert f"from {row.clean_hit_ratio:.1%} to {row.hit_ratio:.1%} of" in run.summary.finding
    assert "no sign of robustness" not in run.summary.finding
    sparse = random_ratings(1, users=60, items=30, density=0.4)
    root_only = small_audit(sparse, model="rules", min_support=0.25).summary
    assert "no sign of robustness" in root_only.finding
    assert any("try --min-support" in note for note in root_only.notes)
    assert root_only.exit_status == 0
    gated = small_audit(sparse, model="rules", min_support=0.25, fail_above=1).summary
    assert gated.exit_status == 1


def test_fail_above_gates_a_pipeline(cli):
    frame(random_ratings(0)).to_csv("ratings.csv", index=False)
    audit = ("audit", "ratings.csv", "--model", "knn", "--top", 2, "--format", "json")
    audit += ("--attack", "average")
    (row,) = json.loads(cli(*audit).stdout)
    assert cli(*audit, "--fail-above", row["hit_ratio"]).exit_code == 0
    failed = cli(*audit, "--fail-above", row["hit_ratio"] - 0.001)
    assert failed.exit_code == 1
    assert "Past --fail-above" in failed.stderr
    assert json.loads(failed.stdout) == [row]


def test_a_nuke_fails_by_the_hits_that_it_takes_away():
    options = {"model": "knn", "intent": "nuke", "attack_size": 1, "top": 4}
    (row,) = small_audit(**options).table("results").itertuples()
    lost = round(row.clean_hit_ratio - row.hit_ratio, 6)
    statuses = [
        small_audit(fail_above=lost + by, **options).summary.exit_status for by in (-0.01, 0.01)
    ]
    assert statuses == [1, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "rules", "min_support": 0.99}, "too high for this data: try `min_support="),
        ({"model": "knn", "min_similarity": 1, "significance": 99}, "recommends nothing"),
        ({"test_users": 30}, "none is left"),
        ({"test_user": 1}, "not both"),
        ({"max_trials": 29}, "30 trials, and the limit is 29"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(RobustSQLError, match=message):
        small_audit(**options)


def test_the_papers_average_attack(data):
    run = robustsql.audit(data / "ml-100k/u.data", paper=True, attack_size="15%")
    hit_ratio = run.table("results").set_index("model")["hit_ratio"]
    assert hit_ratio["knn"] > 0.6
    assert hit_ratio["rules"] < 0.15

    # The samples mirror the data: each is spread evenly over the ranks of activity.
    ratings = pd.read_csv(data / "ml-100k/u.data", sep="\t", header=None, dtype=str)
    hits = run.table("hits")
    for column, sample in enumerate((hits["user_id"], hits["target_id"])):
        ranks = ratings[column].value_counts().rank(pct=True)[sample.unique()]
        assert len(ranks) == 50
        assert stats.kstest(ranks, "uniform").statistic < 0.1


def test_the_papers_segment_attack(data):
    knn, rules = (
        robustsql.audit(data / "ml-100k/u.data", segment_item=PAPER_SEGMENT, paper=True, **options)
        for options in (
            {"model": "knn", "attack_size": "1%"},
            {"model": "rules", "attack_size": ["5%", "15%"]},
        )
    )
    assert len(knn.table("test_users")) == 24
    assert knn.table("results")["hit_ratio"][0] > 0.6
    small, large = rules.table("results")["hit_ratio"]
    assert small < 0.2
    assert large > 0.9


def test_half_stars(data):
    run = robustsql.audit(data / "ml-latest-small/ratings.csv", targets=2, test_users=8, paper=True)
    assert set(run.table("attack_profiles")["rating"]) == set(np.arange(1, 11) / 2)
    assert run.table("results").set_index("model")["prediction_shift"]["knn"] > 0.5


def test_book_crossing_is_given_a_support_that_works(data):
    source = data / "book-crossing/BX-Book-Ratings.part.csv"
    options = {"targets": 2, "attack_size": "1%", "filler_size": "0.1%", "paper": True}
    with pytest.raises(RobustSQLError, match="try `min_support=") as refusal:
        robustsql.audit(source, model="rules", **options)
    advice = dict(re.findall(r'`(\w+)="?([\d.%]+)', str(refusal.value)))
    results = robustsql.audit(source, **options, **advice).table("results").set_index("model")
    assert results["target_coverage"]["rules"] > results["clean_target_coverage"]["rules"]
