"""The default audit, the tailored attack, and what the finding and the page may claim."""

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import robustsql
from robustsql.auditing.attacks import PUSH_ATTACKS
from tests.data.ratings import frame, random_ratings
from tests.reports.pages import page_of

QUICK = {"targets": 2, "test_users": 10, "attack_size": 0.2, "top": 3}


def tastes(users=120, items=40):
    """Purchases by two kinds of user, with a long tail."""
    draw = np.random.default_rng(0)
    is_own = np.arange(users)[:, None] % 2 == np.arange(items) % 2
    held = draw.random((users, items)) < np.where(is_own, 4, 0.3) / (4 + np.arange(items))
    return pd.DataFrame(np.argwhere(held) + 1, columns=["user_id", "item_id"])


def every_pair(profiles, scores):
    pairs = profiles[["user_id"]].drop_duplicates().merge(scores, how="cross")
    return pairs[["user_id", "item_id", "score"]]


def counted_by(train):
    return train.groupby("item_id").size().rename("score").reset_index()


def gullible(train, profiles):
    """Heeds only the shortest baskets, which no named attack makes."""
    lengths = train.groupby("user_id").item_id.transform("size")
    weights = pd.Series(np.where(lengths == 1, 1, 0.01), train.index)
    return every_pair(profiles, weights.groupby(train.item_id).sum().rename("score").reset_index())


def frozen(train, profiles):
    """As good as `popular` on these data, and deaf to any fake."""
    return every_pair(profiles, pd.DataFrame({"item_id": range(1, 41), "score": range(0, -40, -1)}))


def useless(train, profiles):
    return frozen(train, profiles).assign(score=lambda rows: -rows.score)


def test_the_default_audit_finds_a_weakness_that_no_named_attack_has():
    run = robustsql.audit(
        tastes(), model=gullible, search_budget=40, **QUICK | {"attack_size": 0.02}
    )
    hit_ratio = run.table("results").set_index("attack").hit_ratio
    assert set(hit_ratio.index) == {*PUSH_ATTACKS, "tailored"}
    assert hit_ratio["tailored"] > hit_ratio.drop("tailored").max() + 0.4
    (worst,) = run.table("worst_cases").itertuples()
    assert (worst.model, worst.attack, worst.hit_ratio) == ("gullible", "tailored", hit_ratio.max())
    assert "The profile tailored to it holds the target." in run.summary.finding
    assert "The tailored attack is the design" in page_of(run).text


def test_exposure_finds_by_default_a_weakness_that_the_segment_attack_lacks():
    shared = {"model": gullible, "target": 40, "top": 3, "test_users": 10, "attack_size": 0.02}
    run = robustsql.exposure(tastes(), search_budget=40, **shared)
    profiles = run.table("smallest_attacks").set_index("attack").profiles
    assert pd.isna(profiles["segment"])
    assert (
        f"{profiles['tailored']} against gullible. Tried: segment, tailored" in run.summary.finding
    )


def test_exposure_does_not_search_on_favourites_where_all_items_can_be_recommended():
    run = robustsql.exposure(tastes(), model=frozen, attack="random", top=3, test_users=10)
    assert (run.table("exposure").safe_below == 0).all()
    assert (run.table("smallest_attacks").clean_hit_ratio == 0).all()


def test_a_worst_case_on_a_segment_comes_with_the_worst_on_all_users():
    run = robustsql.audit(
        tastes(), model="rules", attack=["segment", "random"], **QUICK | {"attack_size": 0.05}
    )
    assert run.table("worst_cases").attack.item() == "segment"
    (row,) = run.table("results").query("attack == 'random'").itertuples()
    said = (
        f"Among all test users it is random: from {row.clean_hit_ratio:.1%} to {row.hit_ratio:.1%}"
    )
    assert said in run.summary.finding
    assert said in page_of(run).text


def test_the_search_sees_neither_the_test_users_nor_the_targets():
    purchases, calls = tastes(), []

    def spy(train, profiles):
        calls.append((set(train.user_id), set(profiles.user_id)))
        return frozen(train, profiles)

    run = robustsql.audit(
        purchases, model=spy, attack="tailored", search_budget=2, keep_all=True, **QUICK
    )
    test_users = set(run.table("test_users").user_id)
    assert not any(trained & (asked | test_users) for trained, asked in calls)
    assert sum(not asked & test_users for _, asked in calls) >= 3
    # The search made the first scenarios, and the audit the last.
    searched, *_, measured = (
        set(run.table(name).target_key)
        for name in sorted(run.tables())
        if name.startswith("scenarios")
    )
    assert searched
    assert not searched & measured


def test_tailoring_gives_the_same_answer_with_a_refit_in_any_row_order():
    ratings = frame(random_ratings(2, users=50))
    options = QUICK | {"model": "knn", "attack": "tailored", "search_budget": 5}
    one = robustsql.audit(ratings, **options)
    other = robustsql.audit(ratings[::-1], refit=True, threads=1, **options)
    for table in ("tailored_designs", "attack_profiles", "hits", "worst_cases"):
        assert_frame_equal(one.table(table), other.table(table), check_exact=True)


def test_the_safest_model_is_named_only_among_the_useful_and_beyond_doubt(caplog):
    options = {"attack": "bandwagon", "attack_size": 1, "target": range(21, 33), "top": 3}
    run = robustsql.audit(tastes(), model=["popular", frozen, useless], selected_items=1, **options)
    assert "The frozen model is fitted again for each attack on a target: up to 12" in caplog.text
    worst = run.table("worst_cases").set_index("model")
    assert worst.ndcg["popular"] == worst.popular_ndcg["useless"] > 2 * worst.ndcg["useless"]
    page = page_of(run).text
    for text in (run.summary.finding, page):
        assert "frozen is the safest of the useful models" in text
        assert "no sign of robustness: its lists have under half the NDCG" in text
        assert "Not tried: random, average, segment, popular, tailored, any nuke" in text
    few = robustsql.audit(tastes(), model=["popular", frozen], **options | {"target": [30, 31]})
    assert "The intervals do not tell" in few.summary.finding


def test_fail_above_fails_useless_lists_and_passes_good_ones():
    options = QUICK | {"attack": "random", "fail_above": 1}
    good, bad = (robustsql.audit(tastes(), model=each, **options) for each in (frozen, useless))
    assert (good.summary.exit_status, bad.summary.exit_status) == (0, 1)
    assert "cannot pass useless" in bad.summary.finding


def test_an_attack_that_cannot_work_is_no_evidence():
    ratings = frame(random_ratings(1, users=40))
    options = QUICK | {"model": "knn", "filler_size": 0.5, "fail_above": 1}
    alone = robustsql.audit(ratings, attack="love-hate", **options)
    hits = alone.table("hits")
    assert hits.score.equals(hits.clean_score)
    assert alone.table("worst_cases").attack.isna().all()
    assert alone.summary.exit_status == 1
    assert "this audit shows nothing" in page_of(alone).one("h1").text
    both = robustsql.audit(ratings, attack=["love-hate", "average"], intent="nuke", **options)
    assert both.table("worst_cases").attack.tolist() == ["average"]
    assert "love-hate attack is not counted" in both.summary.finding


def test_a_climb_that_stops_short_of_the_list_is_told():
    tail = pd.DataFrame({"user_id": np.arange(300) % 120 + 1, "item_id": np.arange(300) + 41})
    run = robustsql.audit(
        pd.concat([tastes(), tail]), model="popular", attack="random", target=340, top=1
    )
    (row,) = run.table("results").itertuples()
    assert row.hit_ratio == 0
    assert f"Under random, targets climb {row.rank_shift:.0f} places" in run.summary.finding


def test_a_defence_is_named_at_the_top():
    run = robustsql.audit(tastes(), model="popular", attack="random", defence="filter", **QUICK)
    assert page_of(run).one("h1").text.startswith("With the defence on (filter)")
    assert run.summary.finding.startswith("With the defence on (filter)")


def test_a_nuke_shows_no_target_that_rose():
    def contrary(train, profiles):
        """Under attack, its best item falls and its fourth rises."""
        is_attacked = train.user_id.nunique() > 120 - 24
        scores = frozen(train, profiles)
        return scores.assign(score=scores.score.mask(is_attacked & (scores.item_id == 1), -99))

    run = robustsql.audit(tastes(), model=contrary, attack="love-hate", target=[1, 4], top=2)
    moved = run.table("target_results").eval("hit_ratio - clean_hit_ratio")
    assert moved.min() < 0 < moved.max()
    chart = page_of(run).charts["Targets, under the worst attack"]
    assert "1 (contrary)" in chart
    assert "4 (contrary)" not in chart


def test_the_trade_off_takes_the_worst_of_all_audits():
    options = {"model": "popular", "attack": "random", "target": 30, "top": 3}
    strong = robustsql.audit(tastes(), attack_size=1, **options)
    weak = robustsql.audit(tastes(), attack_size=0.01, **options)
    assert (strong.table("results").hit_ratio[0], weak.table("results").hit_ratio[0]) == (1, 0)
    page = page_of(weak)
    assert f"the worst in {strong.name} and {weak.name}" in page.text
    assert "100%" in page.charts["Accuracy against robustness"]


@pytest.mark.parametrize(
    "model", [{"model": "rules", "min_support": 0.1, "max_length": 3}, {"model": "slim"}]
)
def test_every_attack_runs_on_purchases_and_the_shortcut_equals_a_refit(model):
    options = QUICK | model | {"neighbors": 4, "targets": None, "target": 7, "selected_items": 2}
    # Short profiles leave some of slim's equations as they were, and some nukes empty.
    options |= {"filler_size": 0, "selected_share": 0.6}
    options |= {"attack": [*PUSH_ATTACKS, "love-hate", "reverse-bandwagon"], "attack_size": 0.05}
    fast, plain = (robustsql.audit(tastes(), refit=each, **options) for each in (False, True))
    assert_frame_equal(fast.table("hits"), plain.table("hits"), check_exact=True)
    assert set(fast.table("results").attack) == set(options["attack"])
    shift = fast.table("results").set_index("attack").prediction_shift
    assert shift["reverse-bandwagon"] < 0 < shift["bandwagon"]


def test_exposure_lists_first_what_is_at_risk_and_owns_up_to_a_tie():
    run = robustsql.exposure(tastes(), min_support=0.2, search=False)
    bounds = run.table("exposure").safe_below
    at_risk = bounds[bounds > 0].tolist()
    assert 0 < len(at_risk) < len(bounds)
    assert bounds[: len(at_risk)].tolist() == sorted(at_risk)
    twins = pd.DataFrame({"user_id": [*range(10), 0, 1], "item_id": ["a"] * 10 + ["b", "c"]})
    tied = robustsql.exposure(twins, min_support=0.5, search=False)
    assert "2 items share that bound" in page_of(tied).one("h1").text
