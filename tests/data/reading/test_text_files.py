"""A file as people save it reads like a clean one, or is refused with the cause and the fix."""

import bz2
import gzip
import io
import lzma
import sys
import unicodedata
import zipfile
from fractions import Fraction
from pathlib import Path

import duckdb
import openpyxl
import pytest

from robustsql import RobustSQLError
from robustsql.data.ratings import Scale
from robustsql.data.reading import load_side_file
from tests.data.loading import bag, baskets, either, file, ratings, workspace

CLEAN = "user,item,rating\n007,café,4.5\n7,NA,3\n7,whole milk,1\n1E5,T,2\n"
RATED = {("007", "café"): 4.5, ("7", "NA"): 3, ("7", "whole milk"): 1, ("1E5", "T"): 2}
BODY = CLEAN.partition("\n")[2]


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


SAVED = {
    "clean": CLEAN,
    "no header": BODY,
    "semicolons and decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "the same with no header": BODY.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "double colons": BODY.replace(",", "::"),
    "aligned with spaces": CLEAN.replace(",", "   ").replace("whole milk", '"whole milk"'),
    "BOM": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.rstrip(),
    "title": "Ratings of May\n\n" + CLEAN,
    "title padded with commas": "Ratings of May,,\n,,\n" + CLEAN,
    "title and no header": "Ratings of May\n" + BODY,
    "export details": "Date,2024-05-01\nUser,admin\n\n" + CLEAN,
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "empty rows": CLEAN.replace("\n", "\n\n  \n,,\n"),
    "header case": "User ID , ITEM_ID,Rating \n" + BODY,
    "unusual header": "who,item,rating\n" + BODY,
    "stray spaces": CLEAN.replace(",", " ,\u00a0"),
    "stray tabs": CLEAN.replace("milk", "milk\t"),
    "trailing cells": each_line(CLEAN, lambda line: line + ",,"),
    "trailing cells below the header": "user,item,rating\n" + BODY.replace("\n", ",\n"),
    "quoted": each_line(CLEAN, lambda line: '"' + line.replace(",", '","') + '"'),
    "columns reversed": each_line(CLEAN, lambda line: ",".join(line.split(",")[::-1])),
    "a line break in a note": "user,item,rating,note\n" + BODY.replace("\n", ',"a\nb"\n'),
    "loose accents": unicodedata.normalize("NFD", CLEAN),
    "a space that does not break": CLEAN.replace(" ", "\u00a0"),
    "a commented header": "# " + each_line(CLEAN, lambda line: ",".join(line.split(",")[::-1])),
    "joined files": CLEAN.replace("7,NA", "user,item,rating\n7,NA"),
}


@pytest.mark.parametrize("how", SAVED)
def test_saved_ratings(how):
    assert ratings(file(SAVED[how])).content == RATED


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le", "utf-8-sig"])
def test_encodings(encoding):
    assert ratings(file(CLEAN, encoding=encoding)).content == RATED


def test_an_encoding_shows_only_late_in_the_file():
    text = "order,item\n" + f"1,{'a' * 100}\n" * 11_000 + "2,£5 note\n"
    assert baskets(file(text, encoding="cp1252")).content["2"] == {"£5 note"}


def test_a_named_encoding():
    path = file("щи,дичь\nщи\n", encoding="cp1251")
    assert baskets(path, encoding="cp1251").baskets == bag(["щи", "дичь"], ["щи"])
    with pytest.raises(RobustSQLError, match="--encoding"):
        baskets(path, encoding="utf-8")


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed(suffix, module):
    path = Path(f"data.csv.{suffix}")
    path.write_bytes(module.compress(CLEAN.encode()))
    assert ratings(path).content == RATED
    path.write_bytes(path.read_bytes()[:-12])
    with pytest.raises(RobustSQLError, match="cut short"):
        ratings(path)


def test_zip_and_zstandard():
    with zipfile.ZipFile("data.zip", "w") as archive:
        archive.writestr("data.csv", CLEAN)
    duckdb.sql(f"copy (from read_csv('{file(CLEAN)}', all_varchar=true)) to 'data.csv.zst'")
    assert ratings("data.zip").content == ratings("data.csv.zst").content == RATED


def test_a_pattern_of_files():
    first, _, second = CLEAN.partition("7,NA")
    file(first.rstrip(), "part-1.csv")
    file("USER,ITEM,RATING\n7,NA" + second, "part-2.csv", "utf-16")
    assert ratings("part-*.csv").content == RATED
    file("item,user,rating\na,b,1\n", "part-3.csv")
    with pytest.raises(RobustSQLError, match=r"part-3\.csv differs"):
        ratings("part-*.csv")


def test_a_name_that_looks_like_a_pattern():
    file("user,item,rating\nx,y,1\n", "data1.csv")
    assert ratings(file(CLEAN, "data[1].csv")).content == RATED


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert ratings("-").content == RATED


def test_a_workbook():
    book = openpyxl.Workbook()
    for row in [["Ratings of May"], [], ["user", "item", "rating"]]:
        book.active.append(row)
    for (user, item), rating in RATED.items():
        book.active.append([7 if user == "7" else user, item, rating])
    book.create_sheet("Notes").append(["Read me"])
    book.save("data.xlsx")
    assert ratings("data.xlsx").content == RATED
    book["Notes"].append(["draft", 2])
    book.save("data.xlsx")
    with pytest.raises(RobustSQLError, match="--table: Sheet, Notes"):
        ratings("data.xlsx")
    assert ratings("data.xlsx", table="sheet").content == RATED


SHOPPED = bag(["milk", "rye bread", "1"], ["milk"], ["1", "milk"])
LAID_OUT = {
    "lines": "milk,rye bread,1\nmilk\n1,milk\n",
    "padded": "milk,rye bread,1,\nmilk,,,\n,,,\n1,,milk,\n",
    "title": "Sales of May,,\n,,\nmilk,rye bread,1\nmilk,,\n1,milk,\n",
    "comments": "# Source: till 4\n# May\nmilk,rye bread,1\nmilk\n1,milk\n",
    "one-hot with ids last": "milk,rye bread,1,id\n1,1,1,7\n1,0,0,8\n1,0,1,9\n",
    "spaces after commas": "milk, rye bread, 1\n\nmilk \n1, milk\n",
    "quoted": '"milk";"rye bread";"1"\n"milk"\n"1";"milk"\n',
    "numbered header": "Item 1,Item 2,Item 3\nmilk,rye bread,1\nmilk,,\n1,milk,\n",
    "counted": "Item(s),Item 1,Item 2,Item 3\n3,milk,rye bread,1\n1,milk,,\n2,1,milk,\n",
    "pandas header": "0,1,2\nmilk,rye bread,1\nmilk,,\n1,milk,\n",
    "id and items": "TID,Items\nt1,milk,rye bread,1\nt2,milk\nt3,1,milk\n",
    "items in a cell": 'TID,Items\nt1,"milk, rye bread, 1"\nt2,milk\nt3,"1,milk"\n',
    "lists in a cell": "items\n\"['milk', 'rye bread', '1']\"\n['milk']\n\"['1', 'milk']\"\n",
    "long": "order,item\na,milk\na,rye bread\na,1\nb,milk\nc,1\nc,milk\n",
    "one-hot": "milk,rye bread,1\n1,1,1\n1,0,0\n1,0,1\n",
    "one-hot in words": "milk,rye bread,1\nyes,yes,yes\nyes,no,no\nyes,no,yes\n",
    "one-hot with ids": ",milk,rye bread,1\n0,True,True,True\n1,True,False,False\n2,True,,True\n",
}


@pytest.mark.parametrize("how", LAID_OUT)
def test_basket_layouts(how):
    assert either(file(LAID_OUT[how])).baskets == SHOPPED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("z\nx,y\nx,y\nw\n", bag("z", "xy", "xy", "w")),
        ("a,b\na\nbook,date\nb\n", bag("ab", "a", ["book", "date"], "b")),
        ("a,b,c\nbook,label\nb,a\n", bag("abc", ["book", "label"], "ab")),
        ("film,a,b\nc\nc,d\n", bag(["film", "a", "b"], "c", "cd")),
        ("a\0b,c\nc\n", bag(["a\0b", "c"], "c")),
        ("a,b,c\n", bag("abc")),
        ("x,y\ny,z\n", bag("xy", "yz")),
        ("1 2 3 \n1 2 4 \n", bag("123", "124")),
        ("3 1\n2\n2 3 1\n", bag("13", "2", "123")),
        ("item1,item2\nitem1\nitem2,item1\n", bag(*[["item1", "item2"]] * 2, ["item1"])),
        ('6" nail,"a,""b"""\nx\n', bag(['6" nail', 'a,"b"'], "x")),
    ],
)
def test_a_first_basket_is_not_taken_for_a_header_or_a_title(text, expected):
    assert baskets(file(text, "data.txt")).baskets == expected


@pytest.mark.parametrize(
    ("text", "given", "with_header", "without"),
    [
        ("who,what\nann,x\nann,y\n", {"basket_col": 1, "item_col": 2}, ["xy"], ["xy", ["what"]]),
        ("who,what\nann,x\nann,y\n", {"layout": "long"}, ["xy"], ["xy", ["what"]]),
        ("a,b\ny,n\nn,y\n", {}, ["a", "b"], ["ab", "yn", "yn"]),
        ("a,b\n1,2\n1,3\n", {"layout": "baskets"}, ["12", "13"], ["ab", "12", "13"]),
        ("1,2\nx,y\ny,x\n", {}, ["xy", "xy"], ["12", "xy", "xy"]),
        ("v1,v2\nv3,x\nx,v3\n", {}, [["v3", "x"]] * 2, [["v1", "v2"], *[["v3", "x"]] * 2]),
    ],
)
def test_a_first_row_that_reads_both_ways_is_asked_about(text, given, with_header, without):
    path = file(text)
    with pytest.raises(RobustSQLError, match="--header yes or --header no"):
        baskets(path, **given)
    assert baskets(path, header="yes", **given).baskets == bag(*with_header)
    assert baskets(path, header="no", **given).baskets == bag(*without)


def test_a_separator_inside_a_quoted_name_is_not_the_files():
    assert baskets(file('"a","b;"\nq,x\nq,y\n'), basket_col="a").content == {"q": {"x", "y"}}


def test_baskets_that_were_not_split_are_pointed_out():
    assert "--separator space" in baskets(file("a b c\na b\n")).notes
    assert "--separator" not in baskets(file("a,b c\na\n")).notes


def test_a_missing_label_is_not_a_no():
    with workspace() as sql, pytest.raises(RobustSQLError, match="is not 0 or 1"):
        load_side_file(sql, file("user_id,is_fake\n1,1\n2,\n"), ["user_id", "label"], "labels")


def test_a_long_basket_far_down_is_whole():
    loaded = baskets(file("a,b\na\n" * 3000 + "a,b,c,d,e,f\n"))
    assert loaded.content[6001] == set("abcdef")


@pytest.mark.parametrize("text", ["t1,a,b\nt2,a\n", "t1\ta,b\nt2\ta\n", 't1,"a,b"\nt2,a\n'])
def test_ids_before_the_items(text):
    loaded = baskets(file(text), layout="baskets", basket_col=1)
    assert loaded.content == {"t1": {"a", "b"}, "t2": {"a"}}


def test_options_overrule_what_is_inferred():
    path = file("Shop 4\na~b\nc~d\n")
    given = {"separator": "~", "skip_lines": 1, "layout": "long"}
    assert baskets(path, header=False, **given).content == {"a": {"b"}, "c": {"d"}}
    assert baskets(path, header="yes", **given).content == {"c": {"d"}}


@pytest.mark.parametrize(
    ("load", "text", "message"),
    [
        (baskets, "", "is empty"),
        (baskets, "order,item\n", "no baskets"),
        (baskets, "1,a\n1,b\n2,a\n", "--basket-col and --item-col.*--layout baskets"),
        (baskets, "a,b,c\n1,x,2\n", "--basket-col and --item-col from: a, b, c"),
        (baskets, "order,quantity\n1,2\n", "--item-col from: order, quantity"),
        (baskets, "order_id,sku,product_id\n1,2,3\n", "sku or product_id. Choose with --item-col"),
        (baskets, "order,item\n1,a\n1,b,c\n", r"line 3 \('1,b,c'\) has more cells"),
        (baskets, 'order,item\n1,"a\n2,b\n', "line 2 .* quote that is not closed"),
        (baskets, "order,item\n" + "1,a\n" * 300 + '2,"b\n3,c\n', "line 302 .* quote"),
        (baskets, 'a,"b\nc\nd,e,f\n' + "x,y\nx\n", "quote"),
        (ratings, "user,item,rating\n1,a,good\n", '"good" in the column rating is not a rating'),
        (ratings, "user,item,rating\n1,a,inf\n", "not a rating"),
        (ratings, "user;item;rating\n1;a;1,500\n", '"1,500"'),
        (ratings, "user,item,rating\n1,a,3,5\n", "more cells"),
        (ratings, "1,2,881250949,3\n", "--rating-col"),
        (ratings, "1 a 3\n" * 300 + "1 b 3 4\n", "more cells"),
    ],
)
def test_refusals(load, text, message):
    with pytest.raises(RobustSQLError, match=message):
        load(file(text, "data.txt"))


def test_a_matrix_of_ratings():
    path = file("user,1,2,x\nann,4,,99\nbob,NA,-1.5,2\n")
    loaded = ratings(path, layout="wide", not_rated=99)
    assert loaded.content == {("ann", "1"): 4, ("bob", "2"): Fraction(-3, 2), ("bob", "x"): 2}
    assert loaded.result.scale == Scale(10, -15, 40, 5)


def test_a_matrix_with_a_row_per_user_holds_ratings_unless_it_holds_flags():
    path = file("user,a,b\nann,4,\nbob,1,2\n")
    assert either(path, layout="wide").content == ratings(path, layout="wide").content
    assert either(path, layout="wide", basket_col="user").baskets == bag("a", "ab")
    assert either(file("user,a,b\nann,1,0\nbob,1,1\n"), layout="wide").baskets == bag("a", "ab")


def test_a_matrix_of_only_numbers_is_asked_about():
    path = file("3,4,99\n99,1,2\n")
    with pytest.raises(RobustSQLError, match="--header"):
        ratings(path, layout="wide")
    assert len(ratings(path, layout="wide", header="no", user_col=1, not_rated=99).content) == 3


def test_a_header_is_one_though_its_names_are_items_too():
    assert baskets(file("order,item\n1,order\n1,item\n")).content == {"1": {"order", "item"}}


def test_a_matrix_full_of_zeros_is_asked_about():
    path = file("user,a,b,c\nann,0,0,3\nbob,0,5,0\n")
    with pytest.raises(RobustSQLError, match="--not-rated 0"):
        ratings(path, layout="wide")
    assert len(ratings(path, layout="wide", not_rated=0).content) == 2
    assert len(ratings(path, layout="wide", not_rated="none").content) == 6
