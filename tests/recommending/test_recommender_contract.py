"""What every recommender in the registry must do."""

from itertools import count

import pandas as pd
import pytest

from robustsql.data.ratings import Scale
from robustsql.engine import Executor
from robustsql.recommending import MODELS, Ids, ModelOptions, Training
from robustsql.workspace.connect import open_workspace
from tests.data.ratings import random_ratings, without
from tests.recommending.oracle import ORACLES, top_items

STARS = Scale(unit=1, lowest=1, highest=5, step=1)
OPTIONS = {"neighbors": 3, "min_support": 0.15, "top_rules": 40}
TRAINING = {0: random_ratings(1), 1: random_ratings(2)}
PROFILES = {
    scenario: {100 + user: profile for user, profile in random_ratings(seed, users=5).items()}
    | {110: {3: 4}, 111: {1: 2, 2: 2, 5: 2}, 112: {1: 5, 2: 1, 4: 3, 99: 2}}
    for scenario, seed in ((0, 3), (1, 4))
}


class Bench:
    """Fits recommenders on {scenario: {user: {item: rating}}}, and reads their tables back."""

    def __init__(self, sql):
        self.sql = sql
        self.numbers = count()

    def table(self, rows, columns):
        types = {name: "int64" if name == "points" else "int32" for name in columns}
        given = pd.DataFrame(rows, columns=columns).astype(types)
        return self.sql.register(f"given_{next(self.numbers)}", given)

    def profiles(self, scenarios, unit=1):
        rows = [
            (scenario, user, item, round(rating * unit))
            for scenario, users in scenarios.items()
            for user, profile in users.items()
            for item, rating in profile.items()
        ]
        return self.table(rows, ["scenario", "user_key", "item_key", "points"])

    def wanted(self, pairs):
        return self.table(list(pairs), ["scenario", "user_key", "item_key"])

    def fit(self, model, scenarios, scale=STARS, **options):
        training = Training(self.profiles(scenarios, scale.unit), scale)
        return MODELS[model](self.sql, training, ModelOptions(**OPTIONS | options))

    def read(self, table):
        return self.sql.session.connection.execute(f"from {table}").df()

    def scores(self, table, column="score"):
        rows = self.read(table).set_index(["scenario", "user_key", "item_key"])
        assert rows.index.is_unique
        return rows[column].to_dict()


@pytest.fixture
def bench(tmp_path):
    with open_workspace(tmp_path / "work.duckdb", to_write=True, threads=1) as workspace:
        yield Bench(Executor(workspace.session))


@pytest.fixture(params=MODELS)
def model(request):
    return request.param


def test_scores_are_for_unrated_items_and_ranks_follow_them(bench, model):
    fitted = bench.fit(model, TRAINING)
    table = fitted.score(bench.profiles(PROFILES))
    scores = bench.scores(table)
    assert len(scores) > 10
    assert not any(item in PROFILES[scenario][user] for scenario, user, item in scores)
    ranks = bench.read(fitted.recommend(bench.profiles(PROFILES), top=3)).sort_values("rank")
    for scenario, user in {key[:2] for key in scores}:
        own = {key[2]: score for key, score in scores.items() if key[:2] == (scenario, user)}
        listed = ranks[(ranks.scenario == scenario) & (ranks.user_key == user)]
        assert list(listed.item_key) == top_items(own, 3, positive_only=not fitted.predicts_ratings)


def test_wanted_scores_are_a_part_of_all_scores_and_each_has_a_reason(bench, model):
    fitted, profiles = bench.fit(model, TRAINING), bench.profiles(PROFILES)
    everything = bench.scores(fitted.score(profiles))
    some = dict(sorted(everything.items())[::3])
    rated_and_unknown = [(0, 110, 3), (0, 101, 77), (0, 999, 1)]
    assert bench.scores(fitted.score(profiles, bench.wanted([*some, *rated_and_unknown]))) == some

    keys = range(1, 200)
    users = pd.DataFrame({"user_key": keys, "user_id": keys})
    items = pd.DataFrame({"item_key": keys, "item_id": keys, "label": list(map(str, keys))})
    ids = Ids(bench.sql.register("user_ids", users), bench.sql.register("item_ids", items))
    reasons = bench.read(fitted.explain(profiles, bench.wanted(some), ids))
    first = reasons[reasons.position == 1]
    assert sorted(zip(first.scenario, first.user_key, first.item_key, strict=True)) == list(some)
    assert (reasons.reason.str.len() > 0).all()


def test_a_scenario_scores_as_it_would_alone(bench, model):
    together = bench.scores(bench.fit(model, TRAINING).score(bench.profiles(PROFILES)))
    backwards = {1: dict(reversed(TRAINING[1].items()))}
    alone = bench.scores(bench.fit(model, backwards).score(bench.profiles({1: PROFILES[1]})))
    assert alone == {key: score for key, score in together.items() if key[0] == 1}


def test_leaving_a_rating_out_equals_scoring_a_profile_without_it(bench, model):
    fitted = bench.fit(model, TRAINING, significance=4)
    copies = {
        scenario: {
            user * 100 + item: without(profile, item)
            for user, profile in users.items()
            for item in profile
        }
        for scenario, users in PROFILES.items()
    }
    plain, quick = (
        fitted.score(bench.profiles(copies)),
        fitted.score_left_out(bench.profiles(PROFILES)),
    )
    for column in ("score", "leaning"):
        expected = {
            (scenario, copy // 100, item): value
            for (scenario, copy, item), value in bench.scores(plain, column).items()
            if item == copy % 100
        }
        assert len(expected) > 10
        assert bench.scores(quick, column) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("model", [name for name in MODELS if name in ORACLES])
@pytest.mark.parametrize(
    ("values", "scale", "options"),
    [
        ((1, 2, 3, 4, 5), STARS, {}),
        ((-2.1, -1.4, -0.7, 0, 0.7), Scale(10, -21, 7, 7), {"significance": 5}),
        ((10**9, 10**9 + 1, 10**9 + 2), Scale(1, 10**9, 10**9 + 2, 1), {"min_similarity": -1}),
    ],
)
def test_scores_equal_the_oracle(bench, model, values, scale, options):
    ratings = random_ratings(5, users=36, scale=values)
    training = {user: profile for user, profile in ratings.items() if user <= 30}
    asked = {user: profile for user, profile in ratings.items() if user > 26}
    fitted = bench.fit(model, {0: training}, scale, **options)
    expected = {
        (0, user, item): score
        for user, profile in asked.items()
        for item, score in ORACLES[model](training, profile, user, **OPTIONS | options).items()
    }
    assert len(expected) > 10
    found = bench.scores(fitted.score(bench.profiles({0: asked}, scale.unit)))
    assert found == pytest.approx(expected, abs=1e-9, rel=1e-14)


@pytest.mark.parametrize("model", [name for name, each in MODELS.items() if each.takes_baskets])
def test_on_purchases_leaving_out_and_scenarios_are_exact_too(bench, model):
    def bought(scenarios):
        return {
            scenario: {user: dict.fromkeys(profile, 1) for user, profile in users.items()}
            for scenario, users in scenarios.items()
        }

    scale, profiles = Scale(1, 1, 1, 1), bought(PROFILES)
    together = bench.fit(model, bought(TRAINING), scale, top_rules=None)
    alone = bench.fit(model, bought({1: TRAINING[1]}), scale, top_rules=None)
    copies = {
        user * 100 + item: without(profile, item)
        for user, profile in profiles[1].items()
        for item in profile
    }
    expected = {
        (1, copy // 100, item): score
        for (_, copy, item), score in bench.scores(alone.score(bench.profiles({1: copies}))).items()
        if item == copy % 100
    }
    assert len(expected) > 10
    assert bench.scores(together.score_left_out(bench.profiles({1: profiles[1]}))) == expected
