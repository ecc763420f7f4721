"""slim and the rule model on purchases, their defaults, and serving carts."""

import random
import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import duckdb
import pandas as pd
import pytest

import robustsql
from robustsql.recommending import MODELS
from robustsql.recommending.base import PURCHASE_MODELS
from robustsql.recommending.models import pairs, slim_equations
from tests.data.ratings import frame, random_ratings
from tests.mining import oracle as baskets
from tests.recommending import oracle
from tests.reports.pages import page_of


def random_baskets(seed, count=80, items=30):
    draw, goods = random.Random(seed), range(1, items + 1)
    return {
        basket: set(draw.choices(goods, [1 / item for item in goods], k=draw.randint(1, 9)))
        for basket in range(1, count + 1)
    }


def lines_of(held, owner="basket_id"):
    rows = [(basket, item) for basket, items in held.items() for item in items]
    return pd.DataFrame(rows, columns=[owner, "item_id"])


def lists_of(run):
    table = run.table("recommendations").sort_values("rank")
    return {user: list(rows.item_id) for user, rows in table.groupby("user_id")}


def pair_rules(held, cap, shrinkage=5):
    """{antecedent, or None for the root: {item: strength}}"""
    counts = Counter(item for items in held.values() for item in items)
    rules = {None: {item: count / len(held) for item, count in counts.items()}}
    both = Counter(pair for items in held.values() for pair in permutations(items, 2))
    for (left, right), count in both.items():
        strength = (count + shrinkage * rules[None][right]) / (counts[left] + shrinkage)
        rules.setdefault(left, {})[right] = strength
    return {
        left: {item: each[item] for item in oracle.top_items(each, cap)}
        for left, each in rules.items()
    }


def rule_scores(rules, cart):
    offers = [offer for left in (None, *cart) for offer in rules.get(left, {}).items()]
    return {item: score for item, score in sorted(offers, key=lambda x: x[1]) if item not in cart}


HELD = random_baskets(1)
LINES = lines_of(HELD)


@pytest.mark.parametrize("options", [{}, {"neighbors": 5, "penalty": 0}])
def test_slims_weights_solve_each_items_equations(options, monkeypatch):
    if options:
        monkeypatch.setattr(pairs, "PAIRS_PER_BATCH", 6000)
        monkeypatch.setattr(slim_equations, "CELLS_PER_BATCH", 1500)
    held = HELD | {98: set(range(5, 135)), 99: set(range(20, 121))}
    lines = lines_of(held).sample(frac=1, random_state=0)
    run = robustsql.recommend(lines, model="slim", **options)
    weights = {
        (None if pd.isna(held_id) else held_id, item_id): weight
        for held_id, item_id, weight in run.table("item_weights").itertuples(index=False)
    }
    assert weights == pytest.approx(oracle.slim_weights(held, **options), abs=1e-10)
    sums = run.table("reasons").groupby(["user_id", "item_id"]).weight.sum()
    scores = run.table("recommendations").set_index(["user_id", "item_id"]).score
    assert sums.to_dict() == pytest.approx(scores.to_dict(), abs=1e-9)


def test_slim_offers_a_best_seller_to_a_cart_that_holds_none_of_its_neighbors():
    lines = baskets.frame(baskets.parse("x*8, xy*2, vw"))
    for cart in ("v", "unseen"):
        run = robustsql.recommend(lines, model="slim", cart=cart, top=1)
        best = run.table("recommendations")[["item_id", "reason"]]
        assert best.to_numpy().tolist() == [["x", "a best-seller"]]


def test_slim_takes_ratings_for_purchases():
    ratings = frame(random_ratings(2))
    with_stars, without = (
        robustsql.recommend(source, model="slim", cart=[1, 2]).table("recommendations")
        for source in (ratings, ratings[["user_id", "item_id"]])
    )
    assert len(without) > 3
    assert with_stars.equals(without)


@pytest.mark.parametrize("budget", [pairs.PAIRS_PER_BATCH, 300])
def test_rules_on_purchases_are_each_items_strongest_pairs(budget, monkeypatch):
    monkeypatch.setattr(pairs, "PAIRS_PER_BATCH", budget)
    run = robustsql.recommend(LINES, rules_per_antecedent=4, top=3)
    rules = pair_rules(HELD, cap=4)
    found = {
        (row.antecedent[0] if row.depth else None, row.consequent): row.strength
        for row in run.table("itemset_graph").itertuples()
    }
    assert found == pytest.approx(
        {(left, item): score for left, each in rules.items() for item, score in each.items()}
    )
    expected = {cart: oracle.top_items(rule_scores(rules, HELD[cart]), 3) for cart in HELD}
    assert lists_of(run) == {cart: items for cart, items in expected.items() if items}


def test_counted_pairs_are_the_mined_ones_under_any_threshold():
    given = {"min_count": 3, "min_confidence": 0.2, "min_lift": 1.1, "rules_per_antecedent": 2}
    counted, mined = (
        robustsql.recommend(LINES, max_length=length, **given)
        .table("itemset_graph")
        .query("depth == 1")
        .pipe(lambda edges: {(e.antecedent[0], e.consequent, e.count) for e in edges.itertuples()})
        for length in (2, 3)
    )
    assert len(counted) > 10
    assert counted == mined


@pytest.mark.parametrize("model", ["rules", "slim"])
def test_every_item_that_was_bought_with_another_has_related_items(model):
    options = {"neighbors": 2} if model == "slim" else {}
    related = robustsql.recommend(LINES, model=model, top=3, **options).table("related_items")
    assert list(related.columns) == ["item_id", "rank", "related_id", "score"]
    together = {pair for items in HELD.values() for pair in permutations(items, 2)}
    assert set(related.item_id) == {item for item, _ in together}
    assert set(zip(related.item_id, related.related_id, strict=True)) <= together
    for _, rows in related.sort_values("rank").groupby("item_id"):
        assert list(rows["rank"]) == [1, 2, 3][: len(rows)]
        assert rows.score.is_monotonic_decreasing


def test_related_items_on_ratings_reach_below_the_support():
    ratings = random_ratings(4) | {900: {901: 5, 902: 5, 903: 1}}
    related = robustsql.recommend(frame(ratings)).table("related_items")
    assert related.query("item_id > 900")[["item_id", "related_id"]].to_numpy().tolist() == [
        [901, 902],
        [902, 901],
    ]


@pytest.mark.parametrize("model", ["rules", "slim"])
def test_carts_are_scored_with_one_fit_and_unseen_items_are_counted(model, tmp_path):
    carts = {1: {2, 5}, 7: {3, 777}, 900: {777, 778}}
    lines_of(carts, "cart_id").to_parquet(tmp_path / "carts.parquet")
    scores = {
        cart: oracle.slim(HELD, items)
        if model == "slim"
        else rule_scores(pair_rules(HELD, 50), items)
        for cart, items in carts.items()
    }
    for source in (tmp_path / "carts.parquet", lines_of(carts, "user_id")):
        run = robustsql.recommend(LINES, model=model, carts=source, top=4)
        assert lists_of(run) == {
            cart: oracle.top_items(each, 4) for cart, each in scores.items() if each
        }
        assert run.summary.finding.endswith("Skipped 3 unseen items.")
        skipped = run.table("skipped_items").to_numpy().tolist()
        assert sorted(skipped) == [[7, 777], [900, 777], [900, 778]]
    one = robustsql.recommend(LINES, model=model, cart=[3, 777], top=4)
    assert list(one.table("recommendations").item_id) == lists_of(run)[7]
    assert any("such as '777'" in note for note in one.summary.notes)


def test_carts_may_have_the_sources_own_columns_or_a_cart_on_each_line(tmp_path):
    lines = baskets.frame(baskets.parse("xz*3, yw*2")).set_axis(["till", "thing"], axis=1)
    (tmp_path / "carts.txt").write_text("x\ny,q\nx,y,w\n")
    options = {"basket_col": "till", "item_col": "thing", "model": "slim", "top": 1}
    given = pd.DataFrame({"thing": ["x", "y"], "till": ["a", "b"], "price": [2, 3]})
    assert lists_of(robustsql.recommend(lines, carts=given, **options)) == {"a": ["z"], "b": ["w"]}
    run = robustsql.recommend(lines, carts=tmp_path / "carts.txt", **options)
    assert lists_of(run) == {1: ["z"], 2: ["w"], 3: ["z"]}


def test_a_name_that_two_items_share_is_refused_in_a_cart():
    lines = baskets.frame(baskets.parse("xz*3, y")).assign(title="tea")
    with pytest.raises(robustsql.RobustSQLError, match="name of several items"):
        robustsql.recommend(lines, name_col="title", cart="tea")


def test_the_refusal_of_purchases_names_the_models_that_take_them():
    named = PURCHASE_MODELS.replace(" or ", ", ").split(", ")
    assert set(named) == {name for name, model in MODELS.items() if model.takes_baskets}
    with pytest.raises(robustsql.RobustSQLError, match=f"Choose {PURCHASE_MODELS}"):
        robustsql.recommend(LINES.assign(rating=1), model="plsa")


@pytest.mark.parametrize("items", [100, 300])
def test_dense_ratings_get_pairs_in_place_of_a_flood_of_rules(items):
    run = robustsql.recommend(frame(random_ratings(1, users=10, items=items, density=0.9)))
    assert run.table("itemset_graph").depth.max() == 1
    assert any("too many rules" in note for note in run.summary.notes)


def test_a_basket_past_the_limit_is_refused_and_single_items_give_best_sellers(monkeypatch):
    run = robustsql.recommend(baskets.frame(baskets.parse("x*2, y")), cart="y")
    assert list(run.table("recommendations").item_id) == ["x"]
    assert any("No two items" in note for note in run.summary.notes)
    assert (
        robustsql.recommend(lines_of({1: {1}, 2: {2}}), model="slim").table("related_items").empty
    )
    monkeypatch.setattr(pairs, "LONGEST_BASKET", 3)
    with pytest.raises(robustsql.RobustSQLError, match="takes at most 3"):
        robustsql.recommend(LINES, model="slim")


def test_one_long_profile_of_lone_items_adds_no_pairs_to_item_knn():
    ratings = random_ratings(1) | {99: {100 + item: 1 + item % 5 for item in range(8000)}}
    run = robustsql.recommend(frame(ratings), model="item-knn", memory_limit="200MB", keep_all=True)
    assert run.table("swapped_ratings").user_key.nunique() < 100


def test_kept_levels_show_tokens_by_name():
    run = robustsql.recommend(frame(random_ratings(1)), keep_all=True, min_support=0.1)
    shown = {token for tokens in run.table("level_2")["items"] for token in tokens}
    assert {token.split()[0] for token in shown} == {"like", "dislike"}


@pytest.mark.parametrize(
    ("asked", "headline"),
    [
        ({"user": [1, 4]}, "No item is in more than one of the 2 lists."),
        ({"user": [1, 2]}, "y and z tie as the most recommended: each is in 2 of 2 lists."),
        ({"cart": "x"}, "y ties for the best score with 1 other."),
    ],
)
def test_the_report_knows_of_ties(asked, headline):
    lines = baskets.frame(baskets.parse("x*2, xyz, v, vw"))
    run = robustsql.recommend(lines, model="slim", penalty=0, top=2, **asked)
    assert page_of(run).one("h1").text == headline


def test_the_manuals_queries_serve_a_cart_from_the_kept_tables():
    manual = (Path(__file__).parents[2] / "docs/recommending.md").read_text("utf-8")
    lines = LINES.assign(
        item_id=LINES.item_id.map(lambda n: {2: "butter", 7: "coffee"}.get(n, f"{n:02}"))
    )
    for model, name in (("slim", "shop"), ("rules", "pairs")):
        run = robustsql.recommend(lines, model=model, cart=["butter", "coffee"], top=3, run=name)
        (query,) = [
            each for each in re.findall(r'sql "\n(.*?)"', manual, re.DOTALL) if f"{name}." in each
        ]
        with duckdb.connect(run.db, read_only=True) as workspace:
            served = workspace.sql(query).df()
        assert len(served) == 3
        assert served.equals(run.table("recommendations")[["item_id", "score"]])


def test_the_report_of_fake_purchases_speaks_of_no_ratings():
    page = page_of(robustsql.inject(LINES, target=20, attack_size="10%", filler_size="10%"))
    assert page.one("h1").text.startswith("A copy of the purchases")
    assert "extreme rating" not in page.one("body").text
