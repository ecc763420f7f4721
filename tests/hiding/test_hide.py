"""The cover, and what every method shares, checked by brute force on the files written."""

import os
import random
from fractions import Fraction
from pathlib import Path

import pandas as pd
import pytest

import robustsql
from robustsql.commands import hide as hide_command
from robustsql.hiding import cover
from tests.hiding.oracle import baskets_of, fewest_deletions
from tests.mining.oracle import frame, parse, random_baskets, true_itemsets, true_rules

# Each run packs this many cases, whose items are disjoint.
CASES_PER_RUN = 250
RANDOM_CASES = int(os.environ.get("ROBUSTSQL_HIDING_CASES", 2_000))


both_methods = pytest.mark.parametrize("method", ["thin", "cover"])


def hidden_file(baskets, method="cover", **options):
    """The run, and the baskets of the file that it wrote."""
    run = robustsql.hide(frame(baskets), method=method, out="safe.csv", replace=True, **options)
    rows = pd.read_csv("safe.csv")
    written = baskets_of(rows)
    assert run.summary.exit_status == 0
    assert all(item in baskets[number - 1] for number, item in rows.to_numpy())
    emptied = len(baskets) - len(written)
    assert emptied == run.table("side_effects").emptied_baskets[0]
    assert method == "thin" or not emptied
    assert written == baskets_of(run.table("sanitized"))
    return run, written


def leaks(baskets, hidden, min_count, confidence):
    hidden = set(hidden)
    return [rule for rule in true_rules(baskets, min_count, confidence) if hidden & set(rule[1])]


def mixed_baskets(seed, size=80):
    draw = random.Random(seed)
    return [set(draw.sample("abcdefg", draw.randint(1, 5))) for _ in range(size)]


@pytest.mark.parametrize("seed", range(RANDOM_CASES // CASES_PER_RUN))
@both_methods
def test_no_sensitive_rule_is_left_in_random_cases(seed, method):
    draw = random.Random(seed)
    min_count = 1 + seed % 3
    confidence = Fraction(["1/2", "2/3", "3/4", "1", "0", "1/3", "3/5", "7/10"][seed % 8])
    baskets, hidden = [], []
    for case in range(CASES_PER_RUN):
        items = [f"{letter}{case}" for letter in "abcde"[: draw.randint(2, 5)]]
        drawn = random_baskets(draw, items, draw.randint(2, 16))
        present = sorted(set().union(*drawn))
        baskets += drawn
        hidden += draw.sample(present, min(len(present), draw.choice([1, 1, 2, 5])))
    sensitive = leaks(baskets, hidden, min_count, confidence)
    counts = true_itemsets(baskets, min_count)
    assert any(counts[tuple(sorted(left + right))] == min_count for left, right in sensitive)

    run, written = hidden_file(
        baskets, method, hide=hidden, min_count=min_count, min_confidence=confidence
    )

    assert leaks(written, hidden, min_count, confidence) == []
    assert set(run.table("edits").item_id) <= set(hidden)
    assert len(run.table("sensitive_rules")) == len(sensitive)


def test_no_basket_loses_its_last_item():
    # Had baskets vanished, 25% of the rest would be a lower count.
    _, written = hidden_file(parse("xy*8"), hide=["x", "y"], min_support=0.25, min_confidence=0)
    assert written.count({"x", "y"}) == 1


@both_methods
def test_a_rule_that_a_deletion_brings_out_is_hidden_too(method):
    # x => y is at 40%, until x goes from the baskets that hold a.
    baskets = parse("ax*6, xy*4, y*9")
    assert leaks(baskets, "y", 2, 0.5) == []
    _, written = hidden_file(baskets, method, hide=["x", "y"], min_count=2, min_confidence=0.5)
    assert leaks(written, "xy", 2, 0.5) == []


def test_a_deletion_goes_where_it_spares_an_innocent_rule():
    # Any of fifty baskets hides x => y, but y => z needs the 48 of them that hold z.
    baskets = parse("xyz*48, xy*2, yz*2, z*500")
    run, _ = hidden_file(baskets, hide="y", min_count=50, min_confidence=0.5)
    assert list(run.table("edits").basket_id) in ([49], [50])


def test_the_edits_do_not_depend_on_row_order_or_threads():
    lines = frame(mixed_baskets(1, 300))
    options = {"hide": ["a", "b"], "min_count": 5, "min_confidence": 0.3, "method": "cover"}
    first = robustsql.hide(lines, threads=1, **options).table("edits")
    shuffled = robustsql.hide(lines.sample(frac=1, random_state=0), threads=2, **options)
    assert len(first) > 20
    pd.testing.assert_frame_equal(shuffled.table("edits"), first)


def lifted(baskets, min_count, confidence, lift):
    counts = true_itemsets(baskets, min_count)
    return [
        (left, right)
        for (left, right), count in true_rules(baskets, min_count, confidence).items()
        if count * len(baskets) >= lift * counts[left] * counts[right]
    ]


@pytest.mark.parametrize("hidden", ["a", "ab"])
def test_with_a_least_lift_longer_right_sides_are_hidden_too(hidden):
    baskets, lift = mixed_baskets(0), Fraction(3, 2)
    sensitive = [rule for rule in lifted(baskets, 2, 0, lift) if set(hidden) & set(rule[1])]
    assert any(len(right) > 1 for _, right in sensitive)

    _, written = hidden_file(
        baskets, hide=list(hidden), min_count=2, min_confidence=0, min_lift=lift
    )

    assert not [rule for rule in lifted(written, 2, 0, lift) if set(hidden) & set(rule[1])]
    assert leaks(written, hidden, 2, 0), "Rules below the lift need no deletion."


def test_a_greatest_length_leaves_longer_rules_alone():
    baskets = parse("aby*2, a*3, b*3, cy*2")
    _, written = hidden_file(baskets, hide="y", min_count=2, min_confidence=0.7, max_length=2)
    assert leaks(written, "y", 2, 0.7) == [(("a", "b"), ("y",))]


def test_a_margin_hides_from_lower_thresholds():
    baskets = mixed_baskets(1)
    options = {"hide": "a", "min_count": 5, "min_confidence": 0.5}
    assert leaks(hidden_file(baskets, **options)[1], "a", 4, Fraction(2, 5))

    run, written = hidden_file(baskets, margin="20%", **options)

    assert leaks(written, "a", 4, Fraction(2, 5)) == []
    before, after = (true_rules(each, 5, 0.5).keys() for each in (baskets, written))
    lost = sum(right != ("a",) for _, right in before - after)
    assert run.table("side_effects").lost_rules[0] == lost


def test_named_rules_and_itemsets_are_hidden_and_others_stay():
    baskets = parse("abc*6, ac*6, de*5, def*2, gh*4")
    options = {"hide_rule": "b, a => c", "hide_itemset": "e,d", "min_count": 3}

    run, written = hidden_file(baskets, min_confidence=0.6, **options)

    rules = true_rules(written, 3, Fraction(3, 5))
    assert (("a", "b"), ("c",)) not in rules
    assert {(("a",), ("c",)), (("g",), ("h",))} <= rules.keys()
    assert ("d", "e") not in true_itemsets(written, 3)
    assert len(run.table("edits")) == 3 + 5


def test_an_itemset_in_no_rule_is_hidden_and_a_comma_can_be_quoted():
    baskets = [{"a, b", "c"}] * 3 + [{"a, b"}] * 9 + [{"c"}] * 9
    _, written = hidden_file(baskets, hide_itemset='c, "a, b"', min_count=2)
    assert written.count({"a, b", "c"}) == 1


def test_rules_past_the_budget_wait_for_another_pass(monkeypatch):
    monkeypatch.setattr(cover, "LEAST_BUDGET", 40)
    monkeypatch.setattr(cover, "BUDGET_PER_LINE", 0)
    run, written = hidden_file(mixed_baskets(2), hide="a", min_count=3, min_confidence=0.4)
    assert run.table("cover_rounds")["pass"].max() > 1
    assert leaks(written, "a", 3, Fraction(2, 5)) == []


def test_prices_from_a_sample_cost_few_more_deletions(monkeypatch):
    lines = frame(mixed_baskets(4, size=8_000))
    options = {"hide": "a", "min_count": 400, "min_confidence": 0.4, "method": "cover"}
    monkeypatch.setattr(cover, "TUNING", cover.Tuning(sampled_count=100))

    run = robustsql.hide(lines, **options)

    assert "hiding/cover/sampled_effects" in set(run.steps().template)
    assert leaks(baskets_of(run.table("sanitized")), "a", 400, Fraction(2, 5)) == []
    assert len(run.table("edits")) <= 1.1 * fewest_deletions(baskets_of(lines), "a", "0.05", "0.4")


def test_a_coarse_cover_costs_few_more_deletions(monkeypatch):
    lines = frame(mixed_baskets(4, size=8_000))
    options = {"hide": "a", "min_count": 400, "min_confidence": 0.4, "method": "cover"}
    monkeypatch.setattr(cover, "TUNING", cover.Tuning(large_effects=0, many_deletions=10**9))
    fine = robustsql.hide(lines, **options)
    monkeypatch.setattr(cover, "TUNING", cover.Tuning(large_effects=0, many_deletions=100))

    run = robustsql.hide(lines, **options)

    assert run.table("cover_rounds").deletions[0] > fine.table("cover_rounds").deletions[0]
    assert leaks(baskets_of(run.table("sanitized")), "a", 400, Fraction(2, 5)) == []
    assert len(run.table("edits")) <= 1.1 * fewest_deletions(baskets_of(lines), "a", "0.05", "0.4")


@both_methods
def test_edits_do_not_depend_on_row_order_id_type_or_threads(method):
    lines = frame(mixed_baskets(3, size=300))
    lines["item_id"] = lines.item_id.map(lambda item: 3 ** "abcdefg".index(item))
    options = {"min_count": 5, "min_confidence": 0.4, "method": method}

    first = robustsql.hide(lines, hide=[3, 27], threads=1, **options)
    shuffled = lines.sample(frac=1, random_state=0).astype(str)
    second = robustsql.hide(shuffled, hide=["27", "3"], threads=2, **options)

    edits = [set(map(tuple, run.table("edits").astype(str).values)) for run in (first, second)]
    assert edits[0] == edits[1] != set()
    assert pd.api.types.is_integer_dtype(first.table("edits").item_id)


def verdicts(ratings):
    is_like = ratings.rating > ratings.groupby("user_id").rating.transform("mean")
    tokens = is_like.map({True: "like ", False: "dislike "}) + ratings.item_id
    return baskets_of(ratings.assign(token=tokens), "user_id", "token")


@both_methods
def test_like_rules_stay_hidden_once_the_means_have_moved(method):
    draw = random.Random(0)
    rows = [
        (user, item, draw.randint(1, 5), "web")
        for user in range(150)
        for item in draw.sample("abcdef", 4)
    ]
    ratings = pd.DataFrame(rows, columns=["user_id", "item_id", "rating", "channel"])
    likes = ["like a", "like b"]

    options = {"min_count": 3, "min_confidence": 0.3, "keep_col": "channel", "method": method}

    run = robustsql.hide(ratings, hide=["a", "b"], out="safe.csv", **options)

    written = pd.read_csv("safe.csv")
    assert leaks(verdicts(ratings), likes, 3, Fraction(3, 10))
    assert leaks(verdicts(written), likes, 3, Fraction(3, 10)) == []
    deleted = set(run.table("edits")[["basket_id", "item_id"]].itertuples(index=False))
    assert list(written.itertuples(index=False)) == [row for row in rows if row[:2] not in deleted]
    assert len(run.table("sanitized")) == len(written)
    if method == "cover":
        assert run.table("cover_rounds")["pass"].max() > 1, "Moved means should bring rules back."


SHOP = "order_id,item,note\n1,x,a\n1,y,b\n1,y,c\n2,x,d\n2,y,e\n2,y,f\n3,z,g\n"
SHOP_OPTIONS = {"hide": "y", "min_count": 2, "min_confidence": 0.5}


@pytest.fixture
def shop():
    Path("shop.csv").write_text(SHOP)
    yield "shop.csv"
    assert Path("shop.csv").read_text() == SHOP


def test_the_file_keeps_its_shape_and_loses_every_repeat(shop):
    run = robustsql.hide(shop, out="safe.csv", keep_col="note", **SHOP_OPTIONS)
    (basket,) = run.table("edits").basket_id
    kept = [line for line in SHOP.splitlines() if not line.startswith(f"{basket},y")]
    assert Path("safe.csv").read_text().splitlines() == kept
    assert "does not anonymise" in " ".join(run.summary.notes)


PADDED = [{"x", "y"}, {"x", "y "}, {"x ", "y"}, {"x ", "y", "y "}, {"z"}]


@pytest.mark.parametrize(
    "secret", [{"hide": "y"}, {"hide_rule": "x => y"}, {"hide_itemset": "x, y"}]
)
def test_a_reader_who_trims_ids_finds_no_rule(secret):
    run, written = hidden_file(PADDED, min_count=3, min_confidence=0.5, **secret)
    trimmed = [{item.strip() for item in basket} for basket in written]
    assert sum({"x", "y"} <= basket for basket in trimmed) == 2
    assert "nothing was changed" not in run.summary.finding


def test_a_padded_id_is_hidden_when_the_plain_one_is_gone():
    _, written = hidden_file([{"x", "y"}, {"x", "y "}], hide="y", min_count=1, min_confidence=0)
    assert written == [{"x"}, {"x"}]


def test_a_rule_that_trimming_shows_stops_the_file_of_a_paper_method():
    run = robustsql.hide(
        frame(PADDED), hide="y", min_count=3, min_confidence=0.5, method="dcbs", out="safe.csv"
    )
    assert run.summary.exit_status == 3
    assert not Path("safe.csv").exists()


@both_methods
@pytest.mark.parametrize("baskets", ["xy*2, xY*2, z", "xy*2, Xy*2, z"])
def test_a_reader_who_ignores_case_finds_no_rule(baskets, method):
    assert leaks(parse(baskets), "yY", 3, 0.5) == []
    _, written = hidden_file(parse(baskets), method, hide="y", min_count=3, min_confidence=0.5)
    assert leaks([{item.lower() for item in basket} for basket in written], "y", 3, 0.5) == []


def test_the_cover_says_what_it_gives_away(shop):
    for method, is_said in (("cover", True), ("thin", False)):
        notes = robustsql.hide(shop, method=method, **SHOP_OPTIONS).summary.notes
        assert ("just under the thresholds" in " ".join(notes)) == is_said


def test_a_dry_run_writes_no_file(shop):
    run = robustsql.hide(shop, out="safe.csv", dry_run=True, **SHOP_OPTIONS)
    assert len(run.table("edits")) == 1
    assert not Path("safe.csv").exists()


def test_an_item_in_no_rule_changes_nothing(shop):
    run = robustsql.hide(shop, out="safe.csv", keep_col="note", **SHOP_OPTIONS | {"hide": "z"})
    assert "nothing was changed" in run.summary.finding
    assert Path("safe.csv").read_text() == SHOP


def test_a_file_that_differs_from_the_proof_is_not_published(shop, monkeypatch):
    write = hide_command.edited_draft

    def forgetful(sql, options, edits, *others):
        return write(sql, options, sql.scratch("hiding/no_edits", lines=edits), *others)

    monkeypatch.setattr(hide_command, "edited_draft", forgetful)
    with pytest.raises(robustsql.RobustSQLError, match="would not read back"):
        robustsql.hide(shop, out="safe.csv", **SHOP_OPTIONS)
    assert not Path("safe.csv").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"hide": None}, "Say what to hide"),
        ({"hide": "yy"}, "Did you mean 'y'"),
        ({"min_count": None}, "Give `min_support` or `min_count`"),
        ({"min_confidence": None}, "Give `min_confidence`"),
        ({"margin": "100%"}, "`margin` must be"),
        ({"hide_rule": "x, y"}, "is not a rule"),
        ({"hide_rule": "x => y => z"}, "is not a rule"),
        ({"hide_rule": "x => x"}, "is not a rule"),
        ({"hide_itemset": "x"}, "two or more items"),
        ({"hide_rule": "x => y", "method": "dcbs"}, "hides only items"),
        ({"hide": None, "hide_rule": "x => y", "both_sides": True}, "is about the items"),
        ({"after": ["none", "old.csv"]}, "not both"),
        ({"after": "old.csv"}, "Cannot read .*old.csv as a release"),
        ({"after": "old.csv", "method": "dcbs"}, "and cover take"),
        ({"keep_col": "notes"}, "Did you mean 'note'"),
        ({"also_by": "item"}, "is the item already"),
        ({"group_by": "(length(note))"}, "takes a column"),
        ({"out": "shop.csv", "replace": True}, "never changed"),
    ],
)
def test_a_mistake_is_named(shop, change, message):
    with pytest.raises(robustsql.RobustSQLError, match=message):
        robustsql.hide(shop, **SHOP_OPTIONS | change)
