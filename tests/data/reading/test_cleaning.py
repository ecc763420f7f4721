"""What is dropped, merged, chosen and looked up, and how the user is told."""

from fractions import Fraction

import pandas as pd
import pytest

from robustsql import RobustSQLError
from robustsql.data.ids import resolve_items
from robustsql.data.ratings import Scale
from robustsql.data.reading import load_baskets, load_side_file
from tests.data.loading import Options, baskets, fetch, file, ratings, workspace

SALES = """customer,day,sku,title,quantity,shop
1,2024-01-05,007,Tea,10,north
1,2024-01-05,7,Jam,9,north
1,2024-02-01,007,tea?,-1,north
2,2024-01-05,007,Tea,2,south
2,2024-01-05,8,,2,south
"""


def test_repeats_and_gaps_are_reported():
    loaded = baskets(file("order,item\n1,x\n1,x \n1,y\n2,\n,z\n,\n"))
    assert (loaded.content, loaded.result.count) == ({"1": {"x", "y"}}, 1)
    assert loaded.tables["dropped_rows"] == [
        ("repeated in their basket", "1", "x", 1),
        ("with no basket", None, "z", 1),
        ("with no item", "2", None, 1),
    ]
    assert "1 basket of 2 items" in loaded.notes
    assert "basket = order, item = item" in loaded.notes
    assert "1 repeated in their basket" in loaded.notes


def test_clean_data_has_no_dropped_rows():
    assert baskets(file("x,y,\nx,,\n")).tables == {}


def test_the_latest_rating_wins():
    loaded = ratings(file("user,item,rating,date\n1,a,5,2024-01-09\n1,a,2,2024-1-10\n1,b,3,\n"))
    assert loaded.content == {("1", "a"): 2, ("1", "b"): 3}
    assert loaded.tables["dropped_rows"] == [("replaced by a later rating", "1", "a", 1)]


def test_repeated_ratings_have_an_exact_mean_on_the_same_scale():
    loaded = ratings(file("user,item,rating\n1,a,4\n1,a,4\n1,a,5\n1,b,1\n1,b,2\n"))
    assert loaded.content == {("1", "a"): Fraction(13, 3), ("1", "b"): Fraction(3, 2)}
    assert loaded.result.scale == Scale(6, 6, 30, 6)
    assert "3 averaged" in loaded.notes


def test_dates_that_read_two_ways_never_decide():
    text = "user,item,rating,date\n1,a,5,01/02/2024\n"
    assert not ratings(file(text)).result.has_times
    with pytest.raises(RobustSQLError, match="--time-col none"):
        ratings(file(text + "1,a,1,02/01/2024\n"))
    assert ratings("data.csv", time_col="none").content == {("1", "a"): 3}


@pytest.mark.parametrize(
    ("values", "kind", "scale", "shown"),
    [
        ([1, 10, 7], "int64", Scale(1, 1, 10, 1), "from 1 to 10 in steps of 1"),
        ([-2, 0, 2.25], "float64", Scale(100, -200, 225, 25), "from -2 to 2.25 in steps of 0.25"),
        ([0.7, 99.7, 0.7], "float32", Scale(10, 7, 997, 1), "from 0.7 to 99.7"),
        ([0, 0, 0], "int64", Scale(1, 0, 0, 1), "from 0 to 0"),
        ([1 / 3, 1, 2], "float64", Scale(10_000, 3333, 20_000, 1), "rounded"),
    ],
)
def test_the_scale_is_the_datas_own(values, kind, scale, shown):
    frame = pd.DataFrame({"user": 1, "item": [1, 2, 3], "rating": pd.Series(values, dtype=kind)})
    loaded = ratings(frame)
    assert loaded.result.scale == scale
    assert shown in loaded.notes


def test_missing_ratings_are_dropped():
    loaded = ratings(file("user,item,rating\n1,a,n/a\n1,b,\n1,c,skip\n1,d,2\n"), not_rated="skip")
    assert loaded.content == {("1", "d"): 2}
    assert "3 not rated" in loaded.notes


def test_a_key_of_several_columns():
    assert baskets(file(SALES), basket_col=["customer", "day"]).content == {
        ("1", "2024-01-05"): {"007", "7"},
        ("1", "2024-02-01"): {"007"},
        ("2", "2024-01-05"): {"007", "8"},
    }


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ("quantity > 2", {"1": {"007", "7"}}),
        ("sku = '007' and customer = 2 -- why", {"2": {"007"}}),
        ("month(day) = 2", {"1": {"007"}}),
        ("title is null or Title like 'J%'", {"1": {"7"}, "2": {"8"}}),
    ],
)
def test_where_sees_types_and_ids_stay_text(where, expected):
    loaded = baskets(file(SALES), basket_col="customer", where=where)
    assert loaded.content == expected
    assert f"--where left out {5 - sum(map(len, expected.values()))} rows" in loaded.notes


def test_a_query_on_a_file():
    query = "select customer as basket, sku from source where quantity > 2"
    assert baskets(file(SALES), query=query).content == {"1": {"007", "7"}}


def test_groups():
    by_shop = baskets(file(SALES), basket_col="day", group_by="shop")
    assert by_shop.tables["groups"] == [(1, 2, "north"), (2, 1, "south")]
    assert by_shop.content[2, "2024-01-05"] == {"007", "8"}
    assert by_shop.result.count == 3
    by_month = baskets(file(SALES), basket_col="customer", group_by="month(day)")
    assert by_month.tables["groups"] == [(1, 2, 1), (2, 1, 2)]


def test_names_from_the_source_itself():
    loaded = baskets(file(SALES), basket_col="day", name_col="title", ignore="tea")
    assert loaded.tables["item_names"] == [
        ("007", "Tea", None),
        ("7", "Jam", None),
        ("8", "8", None),
    ]
    assert (loaded.content, loaded.result.count) == ({"2024-01-05": {"7", "8"}}, 2)


def test_categories():
    lookup = file("id,name,category\n007,Tea,drinks|dry\n7,Jam,dry\n", "products.csv")
    loaded = baskets(file(SALES), basket_col="customer", names=lookup, by_category=True)
    assert loaded.content == {"1": {"drinks", "dry"}, "2": {"drinks", "dry"}}
    assert "1 item with no category" in loaded.notes


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"item_col": "skew"}, "no column 'skew'. .*Choose from: customer, day, sku"),
        ({"item_col": 9}, "no column '9'"),
        ({"item_col": "day"}, "given twice"),
        ({"where": "quantity > 99"}, "--where"),
        ({"where": "price > 1"}, "price"),
        ({"where": "true); drop table x; select (1"}, "SELECT|syntax"),
        ({"ignore": "0007"}, "Did you mean '007'"),
        ({"by_category": True}, "--names or --category-col"),
        ({"names": "data.csv", "names_id_col": "shop"}, "--names-id-col"),
        ({"table": "sales"}, "has no tables"),
    ],
)
def test_refusals(given, message):
    with pytest.raises(RobustSQLError, match=message):
        baskets(file(SALES), basket_col="day", **given)


def test_typed_ids_are_found_as_text_or_as_numbers():
    frame = pd.DataFrame({"order": 1, "item": [1.0, 2.5, 3.0], "title": ["Tea", "Jam", "Jam"]})
    with workspace() as sql:
        loaded = load_baskets(sql, Options(frame, name_col="title"))
        chosen = resolve_items(sql, loaded.lines, [3, "2.5", "tea", "1.0"], loaded.names)
        assert fetch(sql, f"from {chosen} order by position") == [(1, 3.0), (2, 2.5), (3, 1.0)]
        with pytest.raises(RobustSQLError, match=r"several items.*2\.5, 3\.0"):
            resolve_items(sql, loaded.lines, ["Jam"], loaded.names)


@pytest.mark.parametrize("text", ["007\t1\n8\t0\n", "is_fake,user\ntrue,007\nfalse,8\n"])
def test_side_files(text):
    with workspace() as sql:
        labels = load_side_file(sql, file(text), ["user_id", "label"], "labels")
        assert fetch(sql, f"from {labels}") == [("007", True), ("8", False)]
        with pytest.raises(RobustSQLError, match=r'"2" .* is not 0 or 1'):
            load_side_file(sql, file("a,2\n"), ["user_id", "label"], "labels")
        with pytest.raises(RobustSQLError, match="needs the columns user_id, item_id, rating"):
            load_side_file(sql, file(text), ["user_id", "item_id", "rating"], "profiles")
