"""Other columns, groups and earlier releases, as a recipient with PyFIM would mine them."""

import random
from pathlib import Path

import pandas as pd
import pytest

import robustsql
from tests.hiding.recipient import check_random_case, found_rules, random_shop, read
from tests.hiding.test_hide import both_methods, mixed_baskets
from tests.mining.oracle import frame, parse

THRESHOLDS = {"min_support": "0.25", "min_confidence": "0.5"}


def leaks(rows, keys=("basket_id",), names=("item_id",), source=None, **readings):
    source = rows if source is None else source
    return found_rules(rows, source, ["p"], *THRESHOLDS.values(), keys, names, **readings)


def release(rows, out="safe.csv", **options):
    run = robustsql.hide(rows, hide="p", out=out, **THRESHOLDS | options)
    assert run.summary.exit_status == 0
    return run, read(out)


def numbered(short, first):
    lines = frame(parse(short))
    return lines.assign(basket_id=lines.basket_id + first)


@pytest.mark.parametrize(("seed", "method"), [(1, "thin"), (3, "cover")])
def test_a_random_case_of_every_option(seed, method):
    check_random_case(seed, method)


def test_only_covered_columns_are_written_and_the_others_are_listed():
    shop = random_shop(random.Random(0), 40).replace({"sku": {"a ": "a"}})
    shop = shop.rename(columns={"description": "wording"}).assign(line=range(len(shop)))
    options = {"hide": "a", "min_count": 30, "min_confidence": 1, "replace": True}

    robustsql.hide(shop, out="safe.csv", **options)
    assert list(read("safe.csv")) == ["order_id", "sku"]

    run = robustsql.hide(shop, out="safe.csv", keep_col=["line", "store", "wording"], **options)
    assert list(read("safe.csv")) == ["order_id", "sku", "wording", "store", "line"]
    assert "not covered by the proof: store, line." in " ".join(run.summary.notes)
    roles = run.table("file_columns").set_index("column_name").role
    assert (roles["wording"], roles["customer"]) == ("item name", "left out")


@both_methods
def test_a_rule_is_hidden_under_a_kept_name(method):
    rows = frame(parse("ap*4, a*6, z*2"))
    rows["description"] = rows.item_id + rows.basket_id.map(lambda n: " new" if n < 5 else " old")
    names = ["item_id", "description"]
    assert not leaks(rows)
    assert leaks(rows, names=names)
    assert not leaks(release(rows, keep_col="description", method=method)[1], names=names)


@both_methods
def test_a_basket_is_emptied_only_if_another_key_leaves_no_other_way(method):
    rows = frame(parse("a, p, " * 4 + "z"))
    rows["customer"] = (rows.basket_id + 1) // 2
    keys = ["basket_id", "customer"]
    assert leaks(rows, keys)
    _, written = release(rows, also_by="customer", method=method)
    assert not leaks(written, keys)
    assert list(written.item_id).count("a") == 4


@both_methods
def test_each_group_is_covered_and_edited_by_itself(method):
    rows = frame(parse("ap*4, z*4, ap, a*20"))
    rows["store"] = rows.basket_id.map(lambda n: "north" if n <= 8 else "south")
    assert not leaks(rows)
    assert leaks(rows, group="store")
    run, written = release(rows, group_by="store", method=method)
    assert not leaks(written, group="store")
    assert run.table("edits").basket_id.max() <= 4


@both_methods
def test_both_sides_hides_the_rules_from_an_item(method):
    rows = frame(parse("ap*4, a*6"))
    assert leaks(release(rows, method=method)[1], both_sides=True)
    _, written = release(rows, both_sides=True, method=method, replace=True)
    assert not leaks(written, both_sides=True)


def test_a_reader_who_keeps_a_files_stray_spaces_finds_no_rule():
    rows = frame(parse("ap*4, a*6"))
    rows.loc[(rows.item_id == "a") & (rows.basket_id < 5), "item_id"] = "a "
    rows.to_csv("data.csv", index=False)
    assert leaks(rows)
    assert not leaks(release("data.csv")[1])


@both_methods
@pytest.mark.parametrize("first_id", [10, 0])
def test_two_safe_months_stay_safe_when_stacked(first_id, method):
    months = [numbered("ap*2, z*8", 0), numbered("ap*4, a*5, y", 10)]
    assert not any(map(leaks, months))
    assert leaks(pd.concat(months))
    # The second month may number its baskets from 1 again.
    second = numbered("a*5, y, ap*4", first_id)

    _, first = release(months[0], "first.csv", method=method)
    _, second = release(second, after="first.csv", method=method)

    assert not leaks(pd.concat([first, second.assign(basket_id="new" + second.basket_id)]))
    assert not leaks(pd.concat([first, second]))


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize("hidden", ["a", "ab"])
def test_a_longer_release_agrees_with_the_first_and_thins_new_baskets_alike(has_ids, hidden):
    baskets = mixed_baskets(0, 1_200)
    options = {"hide": list(hidden), "min_count": 20, "min_confidence": 0.3}
    edits = []
    for size, after in ((1_000, "none"), (1_200, "safe_1000.csv")):
        source = frame(baskets[:size])
        if not has_ids:
            source = Path("baskets.csv")
            source.write_text("".join(",".join(sorted(each)) + "\n" for each in baskets[:size]))
        run = robustsql.hide(
            source, out=f"safe_{size}.csv", after=after, db=f"{size}.db", **options
        )
        edits.append(run.table("edits").basket_id)

    assert Path("safe_1200.csv").read_text().startswith(Path("safe_1000.csv").read_text())
    assert sum(edits[1] > 1_000) / len(edits[0]) == pytest.approx(200 / 1_000, rel=0.3)


@pytest.mark.parametrize("starts", [(0, 100), (100, 0)])
def test_windows_with_no_ids_agree_where_they_overlap(starts):
    # Every tenth basket marks its place.
    baskets = [[f"at {n}"] if n % 10 == 0 else each for n, each in enumerate(mixed_baskets(1, 300))]
    options = {"hide": "a", "min_count": 5, "min_confidence": 0.3, "layout": "baskets"}
    overlaps = []
    for start, after in zip(starts, ("none", f"{starts[0]}.csv"), strict=True):
        window = baskets[start : start + 200]
        Path("data.csv").write_text("".join(",".join(sorted(each)) + "\n" for each in window))
        robustsql.hide("data.csv", out=f"{start}.csv", after=after, header=False, **options)
        overlaps.append(Path(f"{start}.csv").read_text().split("at 100")[1].split("at 190")[0])
    assert overlaps[0] == overlaps[1]
    assert overlaps[0].count("\n") < 90


def test_an_emptied_basket_stays_out_though_ids_are_in_no_order():
    ids = random.Random(0).sample(range(1_000), 240)
    rows = frame(parse("ap, p, z, " * 79 + "ap, p, z"))
    rows["basket_id"] = [ids[each - 1] for each in rows.basket_id]
    is_old = rows.basket_id.isin(ids[:120])
    _, first = release(rows[is_old], "first.csv")
    _, second = release(rows, after="first.csv")
    assert first.basket_id.nunique() < 120
    assert second[second.basket_id.astype(int).isin(ids[:120])].equals(first)


def test_an_emptied_basket_leaves_no_row_that_lacks_an_item():
    rows = "".join(f"{n},a\n{n},p\n{n + 9},p\n{n + 9},\n" for n in range(9))
    Path("data.csv").write_text(f"basket_id,item_id\n{rows}")
    _, written = release("data.csv")
    assert written.basket_id.nunique() == written.dropna().basket_id.nunique() < 18


def test_a_reader_who_takes_padded_codes_for_numbers_finds_no_rule():
    rows = frame([{"7", "9"}, {"07", "9"}, {"7", "09"}, {"07", "09"}] * 2)
    robustsql.hide(rows, hide="9", min_count=5, min_confidence=0.5, out="safe.csv")
    assert list(pd.read_csv("safe.csv").item_id).count(9) < 5


def test_what_an_earlier_release_hid_stays_out_under_other_secrets():
    rows = frame(parse("ap*4, bq*4"))
    first = robustsql.hide(rows, hide="q", out="first.csv", **THRESHOLDS)
    second, _ = release(rows, after="first.csv", min_support="0.9")
    assert second.table("edits").equals(first.table("edits"))


def test_rules_in_released_lines_stop_the_file():
    rows = frame(parse("ap*4, z*16"))
    release(rows, "first.csv")
    run = robustsql.hide(rows[:10], hide="p", after="first.csv", out="part.csv", **THRESHOLDS)
    assert run.summary.exit_status == 3
    assert "released before" in run.summary.finding
    assert not Path("part.csv").exists()


def test_a_second_release_must_name_the_first(monkeypatch):
    rows = frame(parse("ap*4, bq*4"))
    release(rows, "first.csv")
    release(rows, "first.csv", replace=True)
    robustsql.hide(rows, hide="p", out="trial.csv", dry_run=True, **THRESHOLDS)
    robustsql.hide(rows, hide="q", out="other.csv", **THRESHOLDS)
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    db = {"db": "../robustsql.duckdb", "replace": True}

    with pytest.raises(robustsql.RobustSQLError, match=r"first\.csv to hide 'p' too"):
        release(rows, "first.csv", **db)
    assert not Path("first.csv").exists()
    release(rows, "second.csv", after="none", **db)
    release(rows, "second.csv", **db)
    with pytest.raises(robustsql.RobustSQLError, match="never changed"):
        release(rows, "second.csv", after="second.csv", **db)


def test_releases_of_ratings_are_stacked_by_user():
    def month(*ratings):
        rows = [(user, *each) for user in range(8) for each in ratings]
        return pd.DataFrame(rows, columns=["user_id", "item_id", "rating"])

    def likes(rows):
        rating = rows.rating.astype(float)
        is_like = rating > rating.groupby(rows.user_id).transform("mean")
        return rows.assign(item_id=rows.item_id.where(is_like, "not " + rows.item_id))

    month(("a", 4.5), ("b", 1)).to_csv("first.csv", index=False)
    second = month(("p", 5), ("b", 1))
    second = second.assign(item_id=second.item_id.where(second.item_id == "p", second.user_id))
    second = pd.concat([second.astype({"item_id": str}), month(("b", 1))[:1]])
    assert not leaks(likes(second), ["user_id"])

    run, written = release(second, after="first.csv")

    assert len(run.table("edits"))
    assert not leaks(likes(pd.concat([read("first.csv"), written]).drop_duplicates()), ["user_id"])
