"""Each attack beside a NumPy account of what its profiles should hold, through `inject`."""

import uuid

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import robustsql
from robustsql import RobustSQLError
from robustsql.auditing.attacks import ATTACKS
from tests.data.ratings import frame, random_ratings

STARS = (1, 2, 3, 4, 5)
BELOW_ZERO = (-3, -2.5, -2, -1.5, -1, -0.5, 0, 0.5, 1)
USERS, ITEMS, TARGET = 400, 80, 7
# A sound draw fails a test of fit this rarely, whatever the seed.
UNLIKELY = 1e-5


def long_tailed(scale=STARS):
    ratings = frame(random_ratings(0, USERS, ITEMS, scale, density=0.9))
    is_kept = np.random.default_rng(0).random(len(ratings)) < 8 / (7 + ratings["item_id"])
    return ratings[is_kept]


def fakes_of(run):
    labels = run.table("labels")
    ratings = run.table("ratings")
    return ratings[ratings["user_id"].isin(labels["user_id"][labels["is_fake"]])]


def injected(real, **options):
    defaults = {"target": TARGET, "attack_size": 1, "filler_size": 0.1}
    return fakes_of(robustsql.inject(real, **defaults | options))


def snapped_normal(mean, deviation, scale):
    """The chance of each rating, when a normal draw goes to the nearest one."""
    edges = [-np.inf, *np.convolve(scale, [0.5, 0.5], "valid"), np.inf]
    return np.diff(stats.norm.cdf(edges, mean, max(deviation, 1e-9)))


def assert_fits(observed, expected):
    observed, expected = np.ravel(observed), np.ravel(expected)
    assert not observed[expected < 1e-9].any()
    common = expected >= 5
    misfit = ((observed - expected)[common] ** 2 / expected[common]).sum()
    assert stats.chi2.sf(misfit, common.sum()) > UNLIKELY


def acclaimed(real):
    """Items from the most liked to the most disliked, by their total above the global mean."""
    excess = (real["rating"] - real["rating"].mean()).groupby(real["item_id"]).sum()
    return list(excess.drop(TARGET).sort_values(ascending=False).index)


def is_high(real, scale):
    return real["rating"] >= scale[0] + 0.7 * (scale[-1] - scale[0])


def proposed_segment(real, scale):
    likes = pd.crosstab(*(real[is_high(real, scale)][key] for key in ("user_id", "item_id")))
    cosine = likes.T @ likes[TARGET] / np.sqrt(likes.sum())
    return list(cosine.drop(TARGET).nlargest(5).index)


def recipe(attack, real, scale):
    """The selected items with their ratings, the pool, and how a filler's rating is drawn."""
    by_item = real.groupby("item_id")["rating"]
    overall = real["rating"].mean(), real["rating"].std(ddof=0)
    selected = {
        "bandwagon": dict.fromkeys(acclaimed(real)[:5], scale[-1]),
        "reverse-bandwagon": dict.fromkeys(acclaimed(real)[-5:], scale[0]),
        "segment": dict.fromkeys(proposed_segment(real, scale), scale[-1]),
    }.get(attack, {})
    by_popularity = by_item.size().sort_values(ascending=False, kind="stable").index
    pool = set(by_popularity[: ITEMS // 5 if attack == "popular" else ITEMS])

    def normal_of(item):
        own = by_item.mean()[item], by_item.std(ddof=0)[item]
        ends = {"segment": (scale[0], 0), "love-hate": (scale[-1], 0)}
        return {"average": own, "popular": own, **ends}.get(attack, overall)

    return selected, sorted(pool - {TARGET, *selected}), normal_of


@pytest.mark.parametrize(("scale", "intent"), [(STARS, None), (BELOW_ZERO, "nuke")])
@pytest.mark.parametrize("attack", ATTACKS)
def test_profiles_follow_their_recipe(attack, scale, intent):
    real = long_tailed(scale)
    fakes = injected(real, attack=attack, intent=intent)
    matrix = fakes.pivot(index="user_id", columns="item_id", values="rating")
    selected, pool, normal_of = recipe(attack, real, scale)
    is_nuke = intent or attack in ("love-hate", "reverse-bandwagon")
    fixed = {TARGET: scale[0] if is_nuke else scale[-1], **selected}

    assert len(matrix) == real["user_id"].nunique()
    assert (matrix[list(fixed)] == pd.Series(fixed)).all(axis=None)
    fillers = matrix.drop(columns=list(fixed))
    assert list(fillers.columns) == pool
    assert (fillers.count(axis=1) == 8).all()
    assert_fits(fillers.count(), np.full(len(pool), 8 * len(matrix) / len(pool)))
    observed = np.array([[(fillers[item] == each).sum() for each in scale] for item in pool])
    expected = np.array(
        [fillers[item].count() * snapped_normal(*normal_of(item), scale) for item in pool]
    )
    assert observed.sum() == 8 * len(matrix)
    assert_fits(observed, expected)
    assert_fits(observed.sum(axis=0), expected.sum(axis=0))


def test_profiles_draw_their_fillers_independently():
    fakes = injected(long_tailed(), filler_size=0.2)
    holds = pd.crosstab(fakes["user_id"], fakes["item_id"]).drop(columns=TARGET).to_numpy()
    shared = (holds[::2][: len(holds) // 2] * holds[1::2]).sum(axis=1)
    chances = stats.hypergeom.pmf(range(17), ITEMS - 1, 16, 16)
    assert_fits(np.bincount(shared, minlength=17), len(shared) * chances)


@pytest.mark.parametrize("fillers", [4, 14, 40])
def test_fillers_by_popularity_match_weighted_sampling(fillers):
    real = long_tailed()
    # One item takes so many tickets that some profiles run out of draws.
    real = real[(real["item_id"] <= 3) | (real["user_id"] % 8 == 0)]
    weights = real.groupby("item_id").size().drop(TARGET)
    share = fillers / real["item_id"].nunique()
    fakes = injected(real, popular_fillers=True, filler_size=share)
    counts = fakes.groupby("item_id").size()
    draw, chances = np.random.default_rng(1), weights / weights.sum()
    samples = [draw.choice(len(weights), fillers, replace=False, p=chances) for _ in range(5000)]
    expected = np.bincount(np.ravel(samples), minlength=len(weights)) / 5000 * counts[TARGET]
    assert (fakes.groupby("user_id").size() == fillers + 1).all()
    assert_fits(counts.reindex(weights.index, fill_value=0), expected)


@pytest.mark.parametrize(("filler_size", "length"), [(0, 1), ("0.01%", 2), (1, ITEMS)])
def test_extreme_filler_sizes(filler_size, length):
    fakes = injected(long_tailed(), attack_size="2%", filler_size=filler_size)
    assert list(fakes.groupby("user_id")["item_id"].nunique()) == [length] * 8


def test_noise_moves_each_rating_and_a_shift_moves_whole_profiles():
    real = long_tailed()
    expected = snapped_normal(5, real["rating"].std(ddof=0), STARS)
    noisy, shifted = (
        injected(real, attack="love-hate", **{option: 1}) for option in ("noise", "user_shift")
    )
    assert set(noisy["rating"][noisy["item_id"] == TARGET]) == {1}
    noisy, shifted = (each[each["item_id"] != TARGET] for each in (noisy, shifted))
    assert (shifted.groupby("user_id")["rating"].nunique() == 1).all()
    for draws in (noisy["rating"], shifted.groupby("user_id")["rating"].first()):
        assert_fits([(draws == each).sum() for each in STARS], len(draws) * expected)


@pytest.mark.parametrize(("intent", "rating"), [("push", 0.5), ("nuke", -2.5)])
def test_a_shifted_target_is_one_step_short(intent, rating):
    fakes = injected(long_tailed(BELOW_ZERO), intent=intent, target_shift=True)
    assert set(fakes["rating"][fakes["item_id"] == TARGET]) == {rating}


def test_fakes_give_only_ratings_that_real_users_give():
    real = long_tailed((-10, 0, 1, 10))
    fakes = injected(real, attack="random", target_shift=True)
    is_target = fakes["item_id"] == TARGET
    assert set(fakes["rating"][is_target]) == {1}
    assert set(fakes["rating"][~is_target]) == {-10, 0, 1, 10}


def test_a_named_segment_with_random_fillers():
    fakes = injected(long_tailed(), segment_item=[3, 4, TARGET], filler_rating="global")
    is_fixed = fakes["item_id"].isin([3, 4, TARGET])
    assert list(fakes[is_fixed].groupby("user_id")["rating"].sum().unique()) == [15]
    assert set(fakes["rating"][~is_fixed]) == set(STARS)


IDS = {
    "small integers": lambda user: np.int16(user * 61 % 20011),
    "padded": lambda user: f"{user * 61 % 20011:06d}",
    "prefixed": lambda user: f"c-{user * 7919:x}",
    "uuids": lambda user: str(uuid.uuid5(uuid.NAMESPACE_OID, str(user))),
}


def separation(values, is_fake):
    """How unlikely it is that the fakes' values come from where the real users' do."""
    ranks = stats.rankdata(values)
    return stats.ks_2samp(ranks[is_fake], ranks[~is_fake]).pvalue


@pytest.mark.parametrize("kind", IDS)
def test_fakes_get_unused_ids_that_blend_in(kind):
    real = long_tailed()
    real = real.assign(user_id=real["user_id"].map(IDS[kind]))
    run = robustsql.inject(real, attack_size="20%")
    labels, ratings = run.table("labels"), run.table("ratings")
    is_fake = labels["is_fake"].to_numpy()
    assert labels["user_id"].is_unique
    assert labels["user_id"].dtype == real["user_id"].dtype
    assert set(labels["user_id"][~is_fake]) == set(real["user_id"])
    assert len(ratings.merge(real.astype({"rating": float}))) == len(real)
    assert separation(labels["user_id"].rank(), is_fake) > 0.001
    if kind == "uuids":
        assert {uuid.UUID(each).version for each in labels["user_id"]} == {5}


@pytest.mark.parametrize("pattern", ["u{}", "user_{:04d}", "p{}@example.org"])
def test_numbered_text_ids_without_gaps_are_continued(pattern):
    real = frame(random_ratings(0, users=60))
    real = real.assign(user_id=real.user_id.map(pattern.format))
    run = robustsql.inject(real, attack_size=0.5, shuffle_ids=False)
    fakes = run.table("labels").query("is_fake")["user_id"]
    assert len(fakes) == 30
    assert set(fakes) <= {pattern.format(number) for number in range(100)}
    assert "30 of the fakes can be told by id" in run.summary.finding


def test_by_default_ids_and_rows_give_nothing_away():
    real = long_tailed()
    run = robustsql.inject(real, attack_size="20%", out="attacked.csv")
    assert "dealt out anew" in run.summary.finding
    rows, labels = pd.read_csv("attacked.csv"), pd.read_csv("attacked.labels.csv")
    assert list(rows.columns) == ["user_id", "item_id", "rating"]
    is_fake = labels["is_fake"].to_numpy() == 1
    assert separation(labels["user_id"], is_fake) > 0.001
    assert separation(labels.index, is_fake) > 0.001
    assert separation(rows.index, rows["user_id"].isin(labels["user_id"][is_fake])) > 0.001
    source_id = run.table("accounts").dropna().set_index("user_id")["source_user_id"]
    restored = rows.assign(user_id=rows["user_id"].map(source_id)).dropna()
    assert sorted(restored.values.tolist()) == sorted(real.values.tolist())


def test_each_attack_and_target_has_accounts_of_its_own():
    run = robustsql.inject(long_tailed(), attack=["random", "average"], targets=3)
    accounts = run.table("labels").groupby(["attack", "target_id"]).size()
    assert list(accounts) == [20] * 6
    assert len(fakes_of(run)) == 6 * 20 * 5


def test_supplied_profiles_go_in_as_they_are(tmp_path):
    (tmp_path / "own.csv").write_text("user_id,item_id,rating\na,1,2\na,7,4\nb,2,1\n")
    fakes = injected(long_tailed(), profiles="own.csv")
    profiles = [dict(rows[["item_id", "rating"]].values) for _, rows in fakes.groupby("user_id")]
    assert sorted(profiles, key=min) == [{1: 2, 7: 4}, {2: 1, 7: 5}]


@pytest.mark.parametrize(
    ("rows", "fault"),
    [
        ("a,999,2", "item 999 which is not in the data"),
        ("a,1,6", "not on the scale"),
        ("a,1,2.5", "not on the scale"),
        ("a,1,2\na,1,3", "more than once"),
    ],
)
def test_faulty_profiles_are_refused(tmp_path, rows, fault):
    (tmp_path / "own.csv").write_text(f"user_id,item_id,rating\n{rows}\n")
    with pytest.raises(RobustSQLError, match=fault):
        injected(long_tailed(), profiles="own.csv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": 999}, "no item '999'"),
        ({"targets": 2}, "not both"),
        ({"attack": "love-hate", "intent": "push"}, "only nukes"),
        ({"attack": "random", "segment_item": 1}, '`attack="segment"`'),
        ({"attack_size": [0.1, 0.2]}, "one `attack_size`"),
        ({"max_fake_ratings": 100}, "limit is 100. Lower `targets`"),
    ],
)
def test_refusals(options, message):
    with pytest.raises(RobustSQLError, match=message):
        injected(long_tailed(), **options)


def test_an_id_type_without_room_is_refused():
    real = frame(random_ratings(0, users=120)).astype({"user_id": "int8"})
    with pytest.raises(RobustSQLError, match="no room"):
        injected(real)


def test_existing_labels_are_not_overwritten(tmp_path):
    (tmp_path / "out.labels.csv").write_text("mine")
    with pytest.raises(RobustSQLError, match="exists"):
        injected(long_tailed(), out="out.csv")
    assert (tmp_path / "out.labels.csv").read_text() == "mine"


def profiles_of(fakes):
    return [dict(rows[["item_id", "rating"]].values) for _, rows in fakes.groupby("user_id")]


def test_copies_are_real_profiles_with_a_share_of_the_selected_items():
    real = long_tailed()
    selected = {TARGET, *acclaimed(real)[:5]}
    options = {"filler_source": "copied", "filler_size": None, "selected_share": 0.6}
    fakes = injected(real, attack="bandwagon", **options)
    originals = profiles_of(real[~real.item_id.isin(selected)])
    copies = profiles_of(fakes[~fakes.item_id.isin(selected)])
    assert all(each in originals for each in copies)
    assert len({str(each) for each in copies}) > USERS / 2
    held = fakes.item_id.isin(selected - {TARGET}).sum()
    assert stats.binomtest(held, 5 * USERS, 0.6).pvalue > UNLIKELY


def test_varied_lengths_follow_the_real_ones():
    real = long_tailed()
    lengths = real.groupby("user_id").size()
    share = round(lengths.mean()) / ITEMS
    fakes = injected(real, vary_length=True, filler_size=share).groupby("user_id").size() - 1
    assert abs(fakes.mean() - lengths.mean()) < 1
    assert 0.8 < fakes.std() / lengths.std() < 1.2


def test_obscure_fillers_rated_low_keep_the_order_of_the_items():
    real = long_tailed()
    fakes = injected(real, filler_source="obscure", filler_rating="low").query("item_id != @TARGET")
    by_item = real.groupby("item_id").rating
    assert by_item.size()[fakes.item_id].max() <= by_item.size().median()
    given = fakes.groupby("item_id").rating.first()
    in_order = given[by_item.mean()[given.index].sort_values().index]
    assert in_order.is_monotonic_increasing
    assert in_order.min() < in_order.max() < 5


def test_each_profile_follows_one_real_taste_low_on_the_scale():
    real = pd.DataFrame(
        [
            (user, item, 5 if (user + item) % 2 else 2 - user % 4 // 2)
            for user in range(1, 101)
            for item in range(100, 130)
        ]
        + [(1, TARGET, 3)],
        columns=["user_id", "item_id", "rating"],
    )
    fakes = injected(real, filler_size=0.9, filler_rating="taste").query("item_id != @TARGET")
    assert set(fakes.rating) == {1, 2}
    sides = ((fakes.item_id + fakes.rating) % 2).groupby(fakes.user_id).agg(["min", "max"])
    assert sides["min"].equals(sides["max"])
    assert set(sides["min"]) == {0, 1}


def test_one_campaign_is_spread_over_its_targets():
    run = robustsql.inject(long_tailed(), targets=6, spread=True)
    assert sorted(run.table("injections").profiles) == [3, 3, 3, 3, 4, 4]
    assert run.table("labels").is_fake.sum() == 20


def test_purchases_stay_purchases_and_a_nuke_leaves_the_target_out():
    real = long_tailed()[["user_id", "item_id"]]
    robustsql.inject(real, out="pushed.csv")
    assert list(pd.read_csv("pushed.csv").columns) == ["user_id", "item_id"]
    bought = real.groupby("item_id").size()
    pushed = injected(real, attack="bandwagon", filler_size=0)
    assert set(pushed.item_id) == {TARGET, *bought.drop(TARGET).nlargest(5).index}
    average = injected(real, attack="average").groupby("item_id").size().drop(TARGET)
    assert average.corr(bought) > 0.9
    assert TARGET not in set(injected(real, attack="love-hate").item_id)


def test_one_file_holds_the_profiles_of_many_targets(tmp_path):
    rows = "7,a,1,2\n7,b,2,1\n9,a,3,4\n"
    (tmp_path / "own.csv").write_text(f"target_id,user_id,item_id,rating\n{rows}")
    fakes = injected(long_tailed(), profiles="own.csv", target=None)
    assert sorted(profiles_of(fakes), key=min) == [{1: 2, 7: 5}, {2: 1, 7: 5}, {3: 4, 9: 5}]
    assert profiles_of(injected(long_tailed(), profiles="own.csv", target=9)) == [{3: 4, 9: 5}]
