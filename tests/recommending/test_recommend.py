import re

import pandas as pd
import pytest
from surprise import Dataset, KNNWithMeans, Reader

import robustsql
from robustsql.recommending import MODELS, batches
from tests.data.ratings import frame, random_ratings
from tests.mining import oracle as baskets
from tests.recommending.oracle import ORACLES, top_items

FIGURE_1 = {
    "Alice": "5233..",
    "User1": "2.4.41",
    "User2": "313.12",
    "User3": "4231.1",
    "User4": "332131",
    "User5": ".3.12.",
    "User6": "43.332",
    "User7": ".5.151",
    "Attack1": "5.3.25",
    "Attack2": "514.25",
    "Attack3": "5222.5",
}
RATINGS = random_ratings(11)


def recommend(ratings=RATINGS, **options):
    source = ratings if isinstance(ratings, pd.DataFrame) else frame(ratings)
    return robustsql.recommend(source, rating_col="rating", **options)


def listed(run):
    table = run.table("recommendations")
    return dict(zip(table.item_id, table.score, strict=True))


def figure_1(prefixes):
    return {
        user: {f"Item{at}": int(mark) for at, mark in enumerate(marks, 1) if mark != "."}
        for user, marks in FIGURE_1.items()
        if user.startswith(prefixes)
    }


def test_figure_1_of_the_paper():
    clean, attacked = figure_1(("Alice", "User")), figure_1("")
    reasons = recommend(attacked, model="knn", user="Alice", paper=True, min_similarity=-1).table(
        "reasons"
    )
    correlations = [-1, 0.7559, 0.7182, 0.2075, -1, 0.9449, -1, 1, 0.8910, 0.9272]
    assert dict(zip(reasons.neighbor_id, reasons.similarity, strict=True)) == pytest.approx(
        dict(zip(list(FIGURE_1)[1:], correlations, strict=True)), abs=5e-5
    )
    assert (
        listed(recommend(clean, model="knn", user="Alice", paper=True, neighbors=1))["Item6"]
        == 2.25
    )
    after = recommend(attacked, model="knn", user="Alice", paper=True, neighbors=1).table(
        "recommendations"
    )
    assert list(after.loc[0, ["item_id", "score", "reason"]]) == [
        "Item6",
        4.5,
        "user Attack1 (similarity 1.00) rated it 5",
    ]


def test_knn_equals_surprise_on_movielens_where_no_tie_decides(data):
    path = data / "ml-100k/u.data"
    users = ["1", "13", "200", "405", "684", "943"]
    run = robustsql.recommend(
        path, model="knn", user=users, top=2000, paper=True, min_similarity=1e-9, explain=False
    )
    ours = run.table("recommendations").set_index(["user_id", "item_id"]).score.to_dict()
    training = Dataset.load_from_file(str(path), Reader("ml-100k")).build_full_trainset()
    peer = KNNWithMeans(k=20, sim_options={"name": "pearson"}, verbose=False).fit(training)
    compared = 0
    for user in users:
        inner = training.to_inner_uid(user)
        for item in training.ir.keys() - dict(training.ur[inner]).keys():
            best = sorted((peer.sim[inner, rater] for rater, _ in training.ir[item]), reverse=True)
            if len(best) > 20 and best[19] > 0 and best[19] - best[20] < 1e-11:
                continue
            theirs = peer.predict(user, training.to_raw_iid(item), clip=False)
            if theirs.details["actual_k"]:
                assert abs(ours[user, theirs.iid] - theirs.est) < 1e-9
            else:
                assert (user, theirs.iid) not in ours
            compared += 1
    assert compared > 7000


@pytest.mark.parametrize("model", sorted(ORACLES.keys() & MODELS))
@pytest.mark.parametrize("scale", [range(1, 11), (-10, -7.5, -0.7, 0.7, 2.5)])
def test_lists_equal_the_oracle_in_batches_on_any_scale(model, scale, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_LOAD", 500)
    ratings, options = random_ratings(3, users=20, scale=scale), {"min_support": 0.2}
    shuffled = frame(ratings).sample(frac=1, random_state=0)
    table = recommend(shuffled, model=model, top=3, **options).table("recommendations")
    assert table.reason.notna().all()
    for user, profile in ratings.items():
        scores = ORACLES[model](ratings, profile, user, **options)
        best = top_items(scores, 3, positive_only=not MODELS[model].predicts_ratings)
        own = table[table.user_id == user]
        assert list(own.item_id) == best
        assert list(own.score) == pytest.approx([scores[item] for item in best], abs=1e-9)


def test_a_profile_given_on_the_spot_is_a_new_user():
    run = recommend(model="knn", profile=["1=5", "2=1", "3=4", "4=2"], top=99)
    assert listed(run) == pytest.approx(ORACLES["knn"](RATINGS, {1: 5, 2: 1, 3: 4, 4: 2}))
    assert run.table("recommendations").user_id.isna().all()


def test_a_rule_score_is_the_winning_like_less_the_winning_dislike():
    run = recommend()
    reasons = run.table("reasons")
    sign = reasons.consequent.str.startswith("like").map({True: 1, False: -1})
    assert (sign == -1).any()
    totals = (reasons.confidence * sign).groupby([reasons.user_id, reasons.item_id]).sum()
    scores = run.table("recommendations").set_index(["user_id", "item_id"]).score
    assert totals.to_dict() == pytest.approx(scores.to_dict())


def test_a_cart_gets_each_item_once_by_its_best_rule():
    lines = baskets.frame(baskets.parse("xz*3, x, yz*2, y*2, w*2"))
    run = robustsql.recommend(lines, cart=["x", "y"], paper=True, min_count=2)
    table = run.table("recommendations")
    assert table[["item_id", "score", "reason"]].to_numpy().tolist() == [
        ["z", 0.75, "x => z"],
        ["w", 0.2, "anyone => w"],
    ]
    graph = run.table("itemset_graph")
    assert {("".join(row.antecedent), row.consequent) for row in graph.itertuples()} == {
        *(("", item) for item in "wxyz"),
        *map(tuple, ("xz", "zx", "yz", "zy")),
    }
    assert listed(robustsql.recommend(lines, cart="x", paper=True, min_confidence=0.6)) == {
        "z": 0.75
    }
    assert listed(robustsql.recommend(lines, user=4, model="popular", top=1)) == {"z": 5}


def test_items_are_typed_and_shown_by_their_names():
    lines = baskets.frame(baskets.parse("xz*3, x, y"))
    lines["title"] = lines.item_id.map({"x": "tea", "y": "salt", "z": "lemon"})
    run = robustsql.recommend(lines, name_col="title", cart="tea", top=1)
    best = run.table("recommendations").loc[0, ["item_id", "name", "reason"]]
    assert list(best) == ["z", "lemon", "tea => lemon"]


def test_similar_items_hold_pearsons_correlation():
    columns = frame(RATINGS).pivot_table(index="user_id", columns="item_id", values="rating").corr()
    table = recommend(model="item-knn", paper=True, neighbors=2).table("similar_items")
    assert table.item_id.nunique() > 6
    for item, rows in table.groupby("item_id"):
        closest = columns[item].drop(item).nlargest(2)
        assert list(rows.similarity) == pytest.approx(list(closest[closest >= 0.1]))
        assert list(rows.similarity) == pytest.approx(list(columns[item][rows.neighbor_id]))


def test_a_user_is_the_same_as_text_or_as_a_number():
    assert listed(recommend(model="knn", user=1)) == listed(recommend(model="knn", user="1")) != {}


def test_a_flat_user_has_no_neighbor_and_no_like():
    ratings = RATINGS | {99: dict.fromkeys(range(1, 9), 0.7)}
    run = recommend(ratings, model="knn", min_similarity=-1, neighbors=99)
    assert 99 not in {*run.table("recommendations").user_id, *run.table("reasons").neighbor_id}
    assert "For the rest" in run.summary.finding
    with pytest.raises(robustsql.RobustSQLError, match="no likes to learn from"):
        recommend({user: dict.fromkeys("abc", 0.7 * user) for user in range(3)})


@pytest.mark.parametrize("model", ["knn", "item-knn", "popular"])
def test_many_users_with_two_ratings_each_need_little_memory(model):
    ratings = {user: {user // 2 * 2: 1, user // 2 * 2 + 1: 5} for user in range(60_000)}
    run = recommend(ratings, model=model, top=1, memory_limit="200MB", threads=1)
    assert f"Made {60_000 if model == 'popular' else 0:,} recommendations" in run.summary.finding


def advice_in(error):
    return dict(re.findall(r'`(\w+)="?([\d.%]+)', str(error.value)))


@pytest.mark.parametrize("too_high", [{"min_support": 0.95}, {"min_count": 500}])
def test_a_support_that_is_too_high_is_refused_with_one_that_works(too_high):
    with pytest.raises(robustsql.RobustSQLError, match="support is too high") as error:
        recommend(**too_high)
    assert advice_in(error).keys() == too_high.keys()
    assert (recommend(**advice_in(error)).table("itemset_graph").depth > 0).any()


def test_a_model_of_root_edges_alone_says_so():
    lines = baskets.frame(baskets.parse("x*5, xy*2, z*3"))
    notes = robustsql.recommend(lines, min_support=0.5).summary.notes
    assert any("no rules" in note and "--min-support 15%" in note for note in notes)


def test_book_crossing_is_too_sparse_for_the_paper_and_is_served_by_default(data):
    path = data / "book-crossing/BX-Book-Ratings.part.csv"
    with pytest.raises(robustsql.RobustSQLError, match="support is too high") as error:
        robustsql.recommend(path, paper=True)
    run = robustsql.recommend(path, top=1, paper=True, **advice_in(error))
    assert not run.table("recommendations").reason.str.startswith("anyone").all()
    run = robustsql.recommend(path, top=1, not_rated=0)
    assert len(run.table("recommendations")) > len(run.table("users")) / 2
    assert any("too few rules" in note for note in run.summary.notes)


@pytest.mark.parametrize("model", ["rules", "knn"])
def test_half_stars(data, model):
    path = data / "ml-latest-small/ratings.csv"
    ratings = {
        user: dict(zip(rows.movieId, rows.rating, strict=True))
        for user, rows in pd.read_csv(path).groupby("userId")
    }
    scores = ORACLES[model](ratings, ratings[7], 7, min_support=0.15)
    expected = {str(item): scores[item] for item in top_items(scores, 10)}
    found = listed(robustsql.recommend(path, model=model, user=7, min_support=0.15))
    assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"user": 777}, "no user '777'"),
        ({"profile": "777=3"}, "no item '777'"),
        ({"profile": "1=9"}, "from 1 to 5, in steps of 1"),
        ({"profile": ["1=2", "1=3"]}, "twice"),
        ({"profile": "1"}, "an item and its rating"),
        ({"profile": "1=2", "user": 1}, "only one of"),
        ({"cart": "1"}, "`cart` is for baskets"),
        ({"min_confidence": 1, "min_lift": 99}, "Lower `min_confidence` or `min_lift`"),
    ],
)
def test_refusals_name_the_cause(options, message):
    with pytest.raises(robustsql.RobustSQLError, match=message):
        recommend(**options)


def test_refusals_on_baskets():
    lines = baskets.frame([set(range(40))])
    with pytest.raises(robustsql.RobustSQLError, match="Choose slim, rules or popular"):
        robustsql.recommend(lines, model="knn")
    with pytest.raises(robustsql.RobustSQLError, match=r"or set `max_length`\.$"):
        robustsql.recommend(lines, paper=True)


def test_a_model_that_needs_ratings_settles_what_the_source_holds():
    ratings = frame(random_ratings(0)).astype({"user_id": str, "item_id": str})
    ratings.to_csv("bare.csv", header=False, index=False)
    ratings.pivot(index="user_id", columns="item_id", values="rating").to_csv("matrix.csv")
    expected = robustsql.recommend(ratings, model="knn").table("recommendations")
    for source, given in (("bare.csv", {}), ("matrix.csv", {"layout": "wide"})):
        run = robustsql.recommend(source, model="knn", **given)
        assert run.table("recommendations").equals(expected)
