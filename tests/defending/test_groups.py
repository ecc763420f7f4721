"""Each test for groups finds its own kind of campaign, and leaves its real look-alike alone."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import robustsql
from tests.defending import campaigns
from tests.defending.campaigns import TARGET, USERS
from tests.defending.scoring import amazon_labels, f1, f1_under_attack, judge, outside_attack
from tests.reports.pages import page_of

UNTIMED = ["user_id", "item_id", "rating"]
PURCHASES = ["user_id", "item_id"]


@pytest.fixture(scope="module")
def people():
    return campaigns.people()


def detected(people, fakes, columns=UNTIMED):
    return robustsql.detect(pd.concat([people, fakes])[columns])


def assert_found_by(test, run):
    members = run.table("group_members").merge(run.table("users"))
    suspects = run.table("suspects").assign(is_fake=lambda rows: rows.user_id >= USERS)
    assert (
        f1(suspects.assign(is_flagged=suspects.user_id.isin(members.user_id[members.test == test])))
        >= 0.9
    )
    assert f1(suspects) >= 0.9
    assert (suspects.reasons != "").equals(suspects.is_flagged)
    assert (suspects.score > 0.5).equals(suspects.is_flagged)
    return suspects.set_index("user_id").reasons


@pytest.mark.parametrize("columns", [UNTIMED, PURCHASES], ids=["ratings", "purchases"])
def test_profiles_drawn_by_popularity_show_no_taste(columns):
    people = campaigns.people(devotion=12)
    assert not robustsql.detect(people[columns]).table("suspects").is_flagged.any()
    run = detected(people, campaigns.by_popularity(people), columns)
    assert assert_found_by("crowd", run).str.contains("made by one program").any()
    assert run.table("crowds").query("is_attack").is_tasteless.all()
    tastes = run.table("tastes").merge(run.table("users")).query("user_id >= @USERS")
    assert 0.6 < tastes.leaning.mean() < 1.2


@pytest.mark.parametrize("columns", [UNTIMED, PURCHASES], ids=["ratings", "purchases"])
def test_a_crowd_needs_no_target(people, columns):
    run = detected(people, campaigns.crowd(people), columns)
    assert assert_found_by("crowd", run).str.contains("made by one program").any()
    assert run.table("attacked_items").empty
    assert "No item stands out" in page_of(run).one("h1").text


def test_very_odd_fakes_do_not_make_real_users_seem_a_crowd(data):
    source = data / "attacks/grocery-clean.csv.gz"
    assert f1_under_attack(source, attack_size=0.05, targets=20, spread=True) >= 0.95


def test_a_campaign_may_deal_out_its_targets_among_short_profiles(data):
    rows, labels = outside_attack(data, "epinions-average")
    real = rows[rows.user_id.isin(labels.user_id[~labels.is_fake])]
    spread = {"attack_size": 0.05, "filler_size": 6 / real.item_id.nunique(), "spread": True}
    assert f1_under_attack(real, targets=20, **spread) >= 0.95


def test_the_fans_of_a_year_s_new_films_are_no_bloc(data):
    run = robustsql.detect(data / "ml-100k/u.data", rating_col="none")
    assert not run.table("blocs").empty
    assert not run.table("suspects").is_flagged.any()


def test_on_purchases_an_original_does_not_take_the_blame_of_its_partial_copy(people):
    fakes = campaigns.copies(people, fakes=60)
    # So most of the target's backers have no twin, as if it were a favourite.
    others = campaigns.copies(campaigns.people(seed=5), fakes=90)
    others = others.assign(user_id=others.user_id + 100)
    kept = fakes[(fakes.item_id == TARGET) | (np.arange(len(fakes)) % 5 > 0)]
    suspects = detected(people, pd.concat([kept, others]), PURCHASES).table("suspects")
    flagged = suspects.user_id[suspects.is_flagged]
    assert (flagged >= USERS).sum() >= 20
    assert (flagged < USERS).sum() <= 2


@pytest.mark.parametrize("columns", [UNTIMED, PURCHASES], ids=["ratings", "purchases"])
def test_a_copy_is_flagged_and_its_original_is_not(people, columns):
    run = detected(people, campaigns.copies(people), columns)
    reasons = assert_found_by("copy", run)
    assert f"copies the profile of user 3 to push item {TARGET}" in reasons[USERS + 3]
    assert reasons[3] == ""
    assert run.table("attacked_items").item_id.tolist() == [TARGET]
    page = page_of(run)
    assert f"promote item {TARGET}" in page.one("h1").text
    assert "evidence" not in [each.text.strip().lower() for each in page.all("th")]


def test_the_original_of_a_partial_copy_is_not_flagged(people):
    """The copy is the shorter twin here, and lacks the original's best ratings."""
    run = detected(people, campaigns.copies(people[people.rating < 5]))
    flagged = run.table("suspects").query("is_flagged").user_id
    assert flagged.min() >= USERS
    assert len(flagged) >= 20


def test_an_original_is_not_flagged_for_a_favourite_that_its_copy_dropped(people):
    liked = people[people.rating >= 4].item_id.value_counts().index[:6]
    fakes = campaigns.copies(people[~people.item_id.isin(liked)], segment=liked, fakes=60)
    held = fakes.groupby("user_id").item_id.agg(set)
    tempting = people.query("user_id < 60 and rating == 5 and item_id in @liked")
    assert sum(row.item_id not in held[USERS + row.user_id] for row in tempting.itertuples()) > 2
    members = detected(people, fakes).table("group_members").query("test == 'copy'")
    assert len(members) >= 55
    assert members.user_key.min() > USERS


def test_a_second_account_is_no_copy(people):
    earlier = people[(people.user_id < 40) & (people.timestamp < 0.7 * campaigns.YEAR)]
    run = detected(people, earlier.assign(user_id=earlier.user_id + USERS))
    assert not run.table("suspects").is_flagged.any()


def test_a_bloc_may_drop_parts_of_its_segment(people):
    """The profiles are those of users who are not in the data, so they are no copies."""
    fakes = campaigns.copies(campaigns.people(seed=5), segment=range(10, 18), fakes=60)
    assert_found_by("bloc", detected(people, fakes))


@pytest.mark.parametrize("unit", [1, 1000], ids=["seconds", "milliseconds"])
def test_a_burst_gives_away_users_whom_nothing_else_does(people, unit):
    rows = pd.concat([people, campaigns.burst()])
    rows["timestamp"] = (10**9 + rows.timestamp) * unit
    reasons = assert_found_by("burst", robustsql.detect(rows))
    assert reasons.str.contains("in one burst").any()
    assert (reasons[reasons.index < USERS] == "").all()


@pytest.mark.parametrize("columns", [UNTIMED, PURCHASES], ids=["ratings", "purchases"])
@pytest.mark.parametrize("seed", [0, 1])
def test_an_import_is_no_burst_and_hides_none(people, columns, seed):
    """Half of the users are loaded from another site, item by item, within hours."""
    rows = people.sample(frac=1, random_state=seed).sort_values("item_id", kind="stable")
    is_imported = rows.user_id % 2 == 0
    rows.loc[is_imported, "timestamp"] = campaigns.YEAR // 4 + np.arange(is_imported.sum())
    assert_found_by("burst", run := detected(rows, campaigns.burst(), [*columns, "timestamp"]))
    assert run.table("attacked_items").item_id.tolist() == [TARGET]


def test_a_rush_of_an_items_usual_ratings_is_no_burst(people):
    rows = people.copy()
    item = rows.item_id[rows.item_id < 20].mode()[0]
    is_rated = rows.item_id == item
    rows.loc[is_rated, "rating"] = 4 + rows.user_id % 2
    rows.loc[is_rated & (rows.user_id % 3 == 0), "timestamp"] = campaigns.YEAR // 2
    assert not robustsql.detect(rows).table("suspects").is_flagged.any()


def test_a_reason_counts_the_whole_group(people):
    """Each fake backs two targets, and is listed under one of them."""
    fakes = campaigns.crowd(people)
    pushes = [(USERS + fake, item, 5) for item in (298, 299) for fake in range(30)]
    pushes = pd.DataFrame(pushes[1:-2], columns=UNTIMED)
    run = detected(people, pd.concat([pushes, fakes[fakes.item_id < 298]]))
    counts = run.table("suspects").reasons.str.extract(r"one of (\d+) look-alikes")[0].dropna()
    assert counts.astype(int).min() >= 25


def test_no_campaign_masks_another():
    run = robustsql.detect(campaigns.all_at_once())
    assert set(run.table("group_members").test) >= {"crowd", "copy", "bloc", "burst"}
    assert f1(run.table("suspects").assign(is_fake=lambda rows: rows.user_id >= USERS)) >= 0.95


def test_a_launch_and_a_promotion_are_no_bursts(people):
    draw = np.random.default_rng(0)
    buyers = pd.DataFrame({"user_id": draw.choice(USERS, 60, replace=False), "rating": 5})
    rush = buyers.assign(timestamp=campaigns.YEAR // 2 + draw.integers(86_400, size=60))
    launch = pd.concat([people, rush.assign(item_id=campaigns.ITEMS)])
    promotion = pd.concat([people, rush.assign(item_id=TARGET)]).drop(columns="rating")
    for rows in (launch, promotion):
        assert not robustsql.detect(rows).table("suspects").is_flagged.any()


def test_loners_and_a_series_are_not_flagged(people):
    draw = np.random.default_rng(0)
    loners = [(USERS + user, 1000 + 10 * user + each) for user in range(60) for each in range(8)]
    series = [(user, 500 + part) for user in range(100) for part in range(7) if draw.random() < 0.8]
    rows = pd.concat([people[PURCHASES], pd.DataFrame(loners + series, columns=PURCHASES)])
    assert not robustsql.detect(rows).table("suspects").is_flagged.any()


def test_users_who_hold_most_of_a_small_catalogue_are_not_flagged(data):
    rows = pd.read_csv(data / "ml-latest-small" / "ratings.csv")
    rows = rows[rows.movieId.isin(rows.movieId.value_counts().index[:100])]
    assert not robustsql.detect(rows).table("suspects").is_flagged.any()


def test_heavy_users_are_no_bloc(data):
    rows, labels = outside_attack(data, "movies-course")
    real = rows.user_id[rows.user_id.isin(labels.user_id[~labels.is_fake])].unique()
    some = rows[rows.user_id.isin(np.random.default_rng(0).choice(real, 300, replace=False))]
    assert not robustsql.detect(some[PURCHASES]).table("suspects").is_flagged.any()


def test_a_careless_rater_ranks_high_and_is_not_accused(people):
    rows, is_careless = people[UNTIMED].copy(), people.user_id < 20
    rows.loc[is_careless, "rating"] = np.random.default_rng(0).choice([1, 5], is_careless.sum())
    suspects = robustsql.detect(rows).table("suspects")
    assert roc_auc_score(suspects.user_id < 20, suspects.score) >= 0.9
    assert (suspects.reasons == "").all()


@pytest.mark.parametrize(
    ("name", "least"), [("ml-100k-scattered", 0.95), ("epinions-average", 0.9)]
)
def test_other_peoples_fakes(data, name, least):
    assert f1(judge(*outside_attack(data, name))) >= least


def test_amazon_colluders_rank_high_without_labels(data):
    judged = judge(data / "amazon-spam" / "profiles.txt", amazon_labels(data / "amazon-spam"))
    assert roc_auc_score(judged.is_fake, judged.score) >= 0.75
