"""A reading stands only where the values bear it out. Where two do, an option decides."""

import datetime
import json
import random

import pandas as pd
import pytest

from robustsql import RobustSQLError
from robustsql.data.ids import resolve_items
from robustsql.data.reading import load_either, load_profiles
from tests.data.loading import Options, bag, either, fetch, file, profiles, workspace
from tests.data.reading.forms import lines, sheet, text

LINES = "tea,jam\ntea\njam,figs,tea\nfigs\ntea,figs\n"
BASKETS = [line.split(",") for line in LINES.split()]
BOUGHT = bag(*BASKETS)
LONG = "order_id,item\nT1,a\nT1,b\nT2,a\n"
MELTED = "order,item,value\n1,a,1\n2,a,0\n3,a,1\n1,b,0\n2,b,1\n3,b,0\n"
VISITS = "member,date,item\n1,2024-01-05,a\n1,2024-01-05,b\n1,2024-01-06,a\n1,2024-01-06,c\n"


def csv_of(header, cells):
    """A row for each item of BASKETS, made from its basket's number, its own, and the item."""
    rows = (cells(at, *each) for at, items in enumerate(BASKETS) for each in enumerate(items, 1))
    return "".join(",".join(map(str, row)) + "\n" for row in ([header], *rows))


@pytest.mark.parametrize(
    ("source", "message", "given", "expected"),
    [
        (f"Till export for May\n{LINES}", "--skip-lines 1", {"skip_lines": 1}, BOUGHT),
        (
            f"{LINES}Total: 5\n",
            "may be a total",
            {"layout": "baskets"},
            bag(*BASKETS, ["Total: 5"]),
        ),
        (
            f"{LINES}(5 rows)\n\n",
            "may be a total",
            {"layout": "baskets"},
            bag(*BASKETS, ["(5 rows)"]),
        ),
        (
            f"{LINES}End of report\n",
            "may be a total, a footer",
            {"layout": "baskets"},
            bag(*BASKETS, ["End of report"]),
        ),
        (
            "2 x tea,1 x jam\n1 x tea\n3 x jam,1 x tea\n2 x tea\n",
            "a count or a bullet in their text",
            {"layout": "baskets"},
            bag(["2 x tea", "1 x jam"], ["1 x tea"], ["3 x jam", "1 x tea"], ["2 x tea"]),
        ),
        (
            "6 9\n1 2\n1\n3 2 1\n2 3\n1 3\n2\n",
            "--skip-lines 1",
            {"skip_lines": 1},
            bag("12", "1", "123", "23", "13", "2"),
        ),
        (
            csv_of("order,item_no,product", lambda order, line, item: (order, line, item)),
            "'item_no' seems to number the rows",
            {"item_col": "product"},
            BOUGHT,
        ),
        (
            csv_of("order,sku,product", lambda order, _, item: (order, "S" * (item < "j"), item)),
            "'sku' is empty in many rows",
            {"item_col": "product"},
            BOUGHT,
        ),
        (
            csv_of("receipt,store,item", lambda order, _, item: (order % 2, order // 2, item)),
            "several values of 'store'",
            {"basket_col": ["receipt", "store"]},
            BOUGHT,
        ),
        (
            csv_of(
                "receipt,date,item", lambda at, _, item: (at % 2, f"2024-1-{at // 2 + 1}", item)
            ),
            "several values of 'date'",
            {"basket_col": ["receipt", "date"]},
            BOUGHT,
        ),
        (
            "order,age,a,b\n1,23,1,1\n2,30,1,0\n3,41,0,1\n4,19,1,0\n5,64,0,1\n",
            "'age' is filled in every row",
            {"ignore": ["age"]},
            bag("ab", "a", "b", "a", "b"),
        ),
        (
            "user,item,liked\n1,a,True\n1,b,False\n2,b,True\n",
            "'liked' may hold opinions",
            {"rating_col": "none"},
            bag("ab", "b"),
        ),
        (
            "user,item,review\n1,a,4/5\n1,b,1/5\n",
            "'review' may hold opinions",
            {"rating_col": "none"},
            bag("ab"),
        ),
        (MELTED, "column 'value' says which", {"where": "value > 0"}, bag("a", "b", "a")),
        (MELTED, "--layout long", {"layout": "long"}, bag(*["ab"] * 3)),
        (
            MELTED.replace("value", "quantity").replace(",0", ","),
            "column 'quantity' says which",
            {"where": "quantity > 0"},
            bag("a", "b", "a"),
        ),
        (f"{LONG}Total,3\n", "but for 'Total'", {"where": "order_id != 'Total'"}, bag("ab", "a")),
        (f"{LONG}guest,b\n", "but for 'guest'", {"layout": "long"}, bag("ab", "a", "b")),
        (f"{LONG}T1,Total\nT2,Total\n", "the item 'Total'", {"ignore": ["Total"]}, bag("ab", "a")),
        (
            "order,a,b,All\n1,1,1,1\n2,1,0,1\nAll,1,1,1\n",
            "but for 'All'",
            {"where": "\"order\" != 'All'", "ignore": ["All"]},
            bag("ab", "a"),
        ),
        (f"Bought\n{LINES}", "--skip-lines 1", {"skip_lines": 1}, BOUGHT),
        (f"Sheet1\n{LINES * 8}", "--skip-lines 1", {"skip_lines": 1}, bag(*BASKETS * 8)),
        (f"Nr,Ware\n{LINES * 8}".lower(), "--skip-lines 1", {"skip_lines": 1}, bag(*BASKETS * 8)),
        (
            "p1 p2\n1 2\n1\n3 2 1\n2 3\n1 3\n",
            "--skip-lines 1",
            {"skip_lines": 1},
            bag("12", "1", "123", "23", "13"),
        ),
        (
            "1,a,1,2024-01-05\n1,b,1,2024-01-05\n2,a,3,2024-01-06\n",
            "'column3' may hold ratings",
            {"rating_col": "none"},
            bag("ab", "a"),
        ),
        (
            "user,item,star_rating,text\n1,a,5,good\n1,b,2,bad\n",
            "'star_rating' may hold ratings",
            {"rating_col": "none"},
            bag("ab"),
        ),
        (
            'user,bought\n1,"a,b"\n1,"c,d,e"\n2,"f,g"\n',
            "--layout long .* --layout baskets",
            {"layout": "baskets"},
            bag("ab", "cde", "fg"),
        ),
        (VISITS, "--basket-col 'date'", {"basket_col": ["member", "date"]}, bag("ab", "ac")),
        ("user,item,label\n1,a,1\n1,b,0\n", "--rating-col none", {"rating_col": "none"}, bag("ab")),
        (
            'order,item\n1,"a,b"\n1,"c,a"\n2,"b,c"\n',
            "--layout long .* --layout baskets",
            {"layout": "baskets"},
            bag("abc", "bc"),
        ),
        (
            "p,x,x,t\ne,x,s,s\ne,t,t,s\n",
            "--layout attributes",
            {"layout": "attributes", "header": "no", "where": "column1 = 'p'"},
            bag(["column1=p", "column2=x", "column3=x", "column4=t"]),
        ),
    ],
)
def test_two_fair_readings(source, message, given, expected):
    with pytest.raises(RobustSQLError, match=message):
        either(file(source))
    assert either("data.csv", **given).baskets == expected


@pytest.mark.parametrize(
    ("source", "given", "message"),
    [
        ("order,item\n1,a\n,b\n2,a\n,c\n", {}, "fill it down"),
        ("receipt_no,item\n,a\n", {}, "no baskets. Columns: basket = receipt_no, item = item"),
        ("order,size,colour\n1,a,b\n", {}, r"\(the basket is order\)"),
        ("order,ean\n1,4.00638E+12\n", {}, "rounded the ids in 'ean'"),
        ("a,b\n1,3\n2,0\n3,4\n", {"layout": "wide"}, "--basket-col none"),
        ('id,items\n1,"[{""sku"": 1}]"\n', {}, "nested"),
        ("id,items\n" + "1,[a]\n" * 30 + "2,b\n", {}, "not a list in brackets"),
        ("<!DOCTYPE html>\n<p>Not found, sorry</p>\n", {}, "web page"),
        ("******** 1. row ********\norder: 1\n item: a\n", {}, "a field on each line"),
        ("- tea, jam\n- jam, tea\n- tea\n", {}, "a count or a bullet"),
        ('id,items\n1,"tea (green, big), jam"\n2,"jam"\n', {}, "cut in the wrong place"),
        ('id,items\n1,"a, b and c"\n2,"c, b and a"\n3,b\n', {}, "cut in the wrong place"),
        ("product,7,8,9\na,1,0,1\nb,0,1,1\n", {}, "Each row seems to be an item"),
        (
            "".join(f"{n // 2},{'abc'[n % 3]},{n % 3}.5\n" for n in range(30)),
            {},
            "may hold ratings",
        ),
        ("1 3:1 7:1\n0 2:1\n", {}, "LIBSVM"),
        ("[\n  ['a', 'b'],\n  ['a'],\n]\n", {}, "list of lists"),
        ("@relation r\n@attribute a {t}\n@data\nt,t\n", {}, "does not fit its 1 attributes"),
        ("4,,5\n,3,1\n2,,\n", {}, "--layout wide"),
    ],
)
def test_refusals_name_the_cause(source, given, message):
    with pytest.raises(RobustSQLError, match=message):
        either(file(source), **given)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("a,NA,b\nb,NA,NA\n", bag(["a", "NA", "b"], ["b", "NA"])),
        ('"a","NA",NA\n"NA","b","a"\n"b",NA,NA\n', bag(["a", "NA"], ["NA", "b", "a"], "b")),
        ('order,item\n1,"tea, green"\n1,"tea, black"\n', bag(["tea, green", "tea, black"])),
        ("order,item\n1,{0A-1}\n1,{0B-2}\n", bag(["{0A-1}", "{0B-2}"])),
        ("order,item\n1,200\n1,#N/A\n2.0,200.0\n2,7.05\n", bag(["200"], ["200", "7.05"])),
        ("order\titem\n1\ta\n1\t\\N\nNULL\tb\n1\tc\n", bag("ac")),
        ("order,item,returned\n1,a,0\n1,Total,1\n2,a,0\n", bag(["a", "Total"], "a")),
        ("order,item\n1,200.0\n", bag(["200.0"])),
        ("receipt_no,order,item\n,1,a\n,1,b\n", bag("ab")),
        ("Name,Id,Lineitem name,Lineitem sku\n#1,9,a,\n#1,,b,s\n", bag("ab")),
        ("Transaction,Item 1,Item 2\n2,a,b\n1,a,\n2,b,c\n", bag("ab", "a", "bc")),
        ("Transaction ID,Items bought\n1,a,b\n2,b\n3,c,a\n", bag("ab", "b", "ac")),
        ("user,stars,book\n7,1,1\n8,0,1\n", bag(["stars", "book"], ["book"])),
        ("V1,V2,a,b\na,b,1,1\nb,,0,1\na,,1,0\n", bag("ab", "b", "a")),
        ("a,b,c,d,e\na,,c,,\n,b,,d,e\n", bag("ac", "bde")),
        ("Item,Unnamed: 1,Unnamed: 2\na,b,\nb,,\nb,a,c\n", bag("ab", "b", "abc")),
        ("1,2024-01-05,a,b\n2,2024-01-05,b\n3,2024-01-06,c,a,b\n", bag("ab", "b", "abc")),
        ("茶\N{FULLWIDTH COMMA}米\n茶\n", bag("茶米", "茶")),
        ("id,items\n1,茶、米\n2,茶\n", bag("茶米", "茶")),
        ('user,products\n1,"a,b"\n1,"c,a"\n2,"b,c"\n', bag("ab", "ac", "bc")),
        ("Shop export\nItem 1,Item 2\na,b\nb,\n", bag("ab", "b")),
        ("1. a, b\n2. b\n3. c, a\n", bag("ab", "b", "ac")),
        ("T1 = {a, b}\nT2 = {b}\n", bag("ab", "b")),
        ("id,items\n1,a b + c\n2,c + d\n3,c\n", bag(["a b", "c"], "cd", "c")),
        ('id,items\n1,"a b\nc"\n2,c\n', bag(["a b", "c"], "c")),
        ("```csv\na,b\na\n```\n", bag("ab", "a")),
        ("| order | item |\n|---|---|\n| 1 | a |\n| 1 | b |\n", bag("ab")),
        (
            "@relation w\n@attribute sky {sun, rain}\n@attribute play {yes, no}\n"
            "@data\nsun,no\nrain,?\n",
            bag(["sky=sun", "play=no"], ["sky=rain"]),
        ),
    ],
)
def test_values_decide(source, expected):
    assert either(file(source)).baskets == expected


def test_a_list_in_the_first_rows_is_confirmed_by_all():
    rows = [(order, f"tea, {kind}") for kind in "ab" for order in range(1200)]
    rows[0] = (0, "tea, c")
    assert either(text([("order", "item"), *rows])).content["5"] == {"tea, a", "tea, b"}


def test_a_rare_first_item_is_no_title_if_it_comes_again():
    loaded = either(file(f"caviar\n{LINES * 50}tea,caviar\n"))
    assert loaded.baskets == bag(["caviar"], *BASKETS * 50, ["tea", "caviar"])


@pytest.mark.parametrize("stamp", [str, datetime.date.fromtimestamp], ids=["seconds", "dates"])
def test_times_show_that_the_item_may_be_first(stamp):
    draw = random.Random(0)
    rows = [
        (user, item, draw.randint(1, 5), stamp(10**9 + 86_400 * user + item))
        for user in range(1, 40)
        for item in draw.sample(range(1, 60), 12)
    ]
    swapped = text([(item, user, *rest) for user, item, *rest in rows])
    with pytest.raises(RobustSQLError, match="--user-col 2 --item-col 1"):
        either(swapped)
    assert either(swapped, user_col="2", item_col="1").content == either(text(rows)).content


def test_json_lists_of_mixed_types_may_be_records():
    with pytest.raises(RobustSQLError, match="rows of a table"):
        either(file(json.dumps([[n // 3, "abc"[n % 3]] for n in range(30)]), "data.json"))


def test_the_item_may_come_first():
    rated = {(str(user), f"Film {film}"): 4 + user % 2 for user in range(8) for film in "ABC"}
    path = text([(film, user, rating, 1303862400) for (user, film), rating in rated.items()])
    with pytest.raises(RobustSQLError, match="--item-col as a position"):
        profiles(path)
    assert either(path, user_col="2", item_col="1").content == rated


def test_an_index_is_no_attribute():
    path = file(",deck,saved\n7,upper,no\n2,lower,no\n")
    assert either(path, layout="attributes").content == {
        "7": {"deck=upper", "saved=no"},
        "2": {"deck=lower", "saved=no"},
    }


def test_attributes():
    path = file("deck,age,saved\nupper,30.0,no\nlower,?,none\nupper,4,no\n")
    expected = bag(
        ["deck=upper", "age=30", "saved=no"],
        ["deck=lower", "saved=none"],
        ["deck=upper", "age=4", "saved=no"],
    )
    assert either(path, layout="attributes").baskets == expected
    assert either(pd.read_csv(path, na_values="?"), layout="attributes").baskets == expected


def test_quantities_of_0_and_returns():
    loaded = either(file("order,item,qty\n1,a,2\n1,b,0\n2,a,-1\n2,b,\n3,b,0.0\n"))
    assert loaded.content == {"1": {"a"}, "2": {"a", "b"}}
    assert "2 with a quantity of 0" in loaded.notes
    assert "1 row with a negative quantity" in loaded.notes


@pytest.mark.parametrize("marker", [-1, 99])
def test_a_value_outside_the_scale(marker):
    path = file(f"user,item,rating\n1,a,{marker}\n1,b,1\n2,a,10\n")
    with pytest.raises(RobustSQLError, match=f"--not-rated {marker}"):
        profiles(path)
    assert len(profiles(path, not_rated=marker).content) == 2
    assert len(profiles(path, not_rated="none").content) == 3


def test_product_codes_are_items_in_either_column():
    rated = {("A3OOYLRVXARNTE", "B000BYTMC2"): 5, ("AUHVB1UO7ZO8A", "0739432540"): 2}
    for turn in (1, -1):
        rows = [(*pair[::turn], rating, 1303862400) for pair, rating in rated.items()]
        assert either(text(rows)).content == rated


def test_spmf_names_its_items():
    loaded = either(lines(["@CONVERTED_FROM_TEXT", "@ITEM=1=tea, hot", "1", "@ITEM=2=jam", "1 2"]))
    assert loaded.baskets == bag("1", "12")
    assert loaded.tables["item_names"] == [("1", "tea, hot", None), ("2", "jam", None)]


def test_a_whole_number_is_typed_with_or_without_its_zero():
    with workspace() as sql:
        for written, typed in (("200.0", "200"), ("200", "200.0")):
            loaded = load_either(sql, Options(file(f"order,item\n1,{written}\n")))
            assert fetch(sql, f"from {resolve_items(sql, loaded.lines, [typed])}") == [(1, written)]


def times_of(source, **given):
    with workspace() as sql:
        loaded = load_profiles(sql, Options(source, **given))
        assert loaded.scale.is_purchases
        rows = fetch(sql, f"select rated_at from {loaded.table} order by user_key, item_key")
    return [each and str(pd.Timestamp(each, unit="s")) for (each,) in rows]


def test_a_purchase_has_its_earliest_time():
    path = file(
        "invoice,customer,item,InvoiceDate\n"
        "1,7,a,12/13/2010 8:26\n2,7,a,12/1/2010 9:00\n2,7,b,12/1/2010 9:00\n"
    )
    assert times_of(path) == ["2010-12-13 08:26:00", *["2010-12-01 09:00:00"] * 2]
    assert times_of(path, user_col="customer") == ["2010-12-01 09:00:00"] * 2
    assert times_of(path, user_col="customer", time_col="none") == [None] * 2
    zoned = file("order,item,created_at\n1,a,2024-05-01 10:00:00 +0100\n")
    assert times_of(zoned) == ["2024-05-01 09:00:00"]


def test_ratings_as_purchases():
    path = file("1\t5\t4\t172800\n1\t6\t2\t86400\n")
    assert times_of(path, rating_col="none") == ["1970-01-03 00:00:00", "1970-01-02 00:00:00"]
    assert either(path, rating_col="none").content == {"1": {"5", "6"}}


def test_one_value_is_judged_by_every_row():
    rows = [(user, "a", 1) for user in range(1500)]
    header = ("user", "item", "rating")
    assert either(text([header, *rows, (0, "b", "")])).baskets == bag(*"a" * 1500)
    assert either(text([header, *rows, (0, "b", 2)])).content["0", "b"] == 2


def test_pairs_with_no_header_are_purchases():
    draw = random.Random(0)
    pairs = {(str(user), str(item)) for user in range(9) for item in draw.sample(range(20), 4)}
    assert profiles(text(sorted(pairs), delimiter=" ")).content == dict.fromkeys(pairs, 1)


def test_a_frame_with_periods_and_intervals():
    frame = pd.DataFrame({"order": 1, "item": ["a", "b"], "month": pd.Period("2024-01")})
    frame = frame.assign(band=pd.cut([1, 9], 2), span=pd.Interval(0, 1))
    assert either(frame).content == {1: {"a", "b"}}
    assert either(frame, group_by="month").tables["groups"] == [(1, 1, "2024-01")]


def test_escapes_and_errors_in_a_sheet():
    rows = [("order", "item"), (1, "jam_x000D_\n"), (1, "#N/A"), (2, "jam"), (2, "#REF!")]
    loaded = either(sheet(rows))
    assert loaded.content == {"1": {"jam"}, "2": {"jam"}}
    assert "2 with no item" in loaded.notes


def test_a_formula_with_no_value_matters_only_where_it_is_read():
    rows = [("order", "item", "total"), (1, "a", "=1+1"), (1, "b", datetime.date(2024, 1, 1))]
    assert either(sheet(rows)).content == {"1": {"a", "b"}}
    with pytest.raises(RobustSQLError, match="A4 has a formula with no saved value"):
        either(sheet([*rows, ("=A3", "c")]))
