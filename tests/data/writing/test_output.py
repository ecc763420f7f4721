"""Files are written whole, never over an input, and in the source's own shape."""

import gzip
import io
import sys
from pathlib import Path

import duckdb
import openpyxl
import pandas as pd
import pytest

from robustsql import RobustSQLError
from robustsql.data.reading import load_either
from robustsql.data.writing.edited import check_edited_output, edited_draft
from robustsql.data.writing.output import TABLE_SUFFIXES, atomic_file, check_output, write_table
from tests.data.loading import Options, baskets, content_of, file, workspace


def edit(source, edits, out, **given):
    """Write the edits, check that the draft reads as edited, and return the file."""
    options = Options(source, **given)
    check_edited_output(Path(out), options)
    with workspace() as sql:
        loaded = load_either(sql, options)
        before = content_of(sql, loaded)
        frame = pd.DataFrame(edits, columns=["basket_id", "item_id", "action"])
        with edited_draft(sql, options, sql.register("edits", frame), Path(out)) as draft:
            assert not Path(out).exists()
            after = content_of(sql, load_either(sql, draft))
    growth = sum(1 if action == "insert" else -1 for *_, action in edits)
    assert size(after) == size(before) + growth
    return Path(out)


def size(content):
    return sum(len(each) if isinstance(each, set) else 1 for each in content.values())


def deletes(*pairs):
    return [(*pair, "delete") for pair in pairs]


@pytest.mark.parametrize(
    ("before", "edits", "after"),
    [
        (
            'Sales\r\nOrder;Item;Price\r\n1;x;1,50\r\n1;y; 2\r\n1; x;3\r\n2;x;"a;b"\r\n',
            deletes(("1", "x")),
            'Order;Item;Price\r\n1;y; 2\r\n2;x;"a;b"\r\n',
        ),
        (
            '"order","item",\n1,"x",\n1,"é ""a""",\n',
            deletes(("1", "x")),
            '"order","item",\n1,"é ""a""",\n',
        ),
        ("x,y ,x\nx\nx,z,y \n", deletes((1, "x"), (2, "x")), "y \nx,z,y \n"),
        (
            'order,item,note\n1,x,\n1,y,"a, b"\n2,x,\n',
            deletes(("1", "x")),
            'order,item,note\n1,y,"a, b"\n2,x,\n',
        ),
        (
            '"order","item","n"\n"1","x","a"\n"1","y",""\n',
            deletes(("1", "x")),
            '"order","item","n"\n"1","y",""\n',
        ),
        ("order,item\n1,x\n1,y\n,x\n,y\n", deletes(("1", "x")), "order,item\n1,y\n,y\n"),
        ('tid,items\na,"x,y"\n,"x,y"\n', deletes(("a", "x")), 'tid,items\na,"y"\n,"y"\n'),
        ("id,x,y\n7,1,1\n,1,1\n8,1,0\n", deletes(("7", "x")), "id,x,y\n7,0,1\n,0,1\n8,1,0\n"),
        ("x, y\nx, z, y\n", deletes((1, "x")), "y\nx, z, y\n"),
        ("x,y,z\nx,,\nz,y,\n", deletes((1, "x")), "y,z\nx,\nz,y\n"),
        ("1 2 10 \n3 \n", [*deletes((1, "2")), (1, "3", "insert")], "1 3 10 \n3 \n"),
        ('tid,items\na,"x,y"\nb,"y,z"\n', deletes(("a", "x")), 'tid,items\na,"y"\nb,"y,z"\n'),
        ("tid,items\na,x,y\nb,y\n", deletes(("a", "x")), "tid,items\na,y\nb,y\n"),
        (
            "id,x,y\n7,True,True\n8,True,False\n9,False,True\n",
            [*deletes(("7", "x"), ("8", "x")), ("9", "x", "insert")],
            "id,x,y\n7,False,True\n9,True,True\n",
        ),
        (
            "order,day,item,price\n1,mon,z,3\n1,mon,y,2\n2,tue,x,1\n",
            [("1", "x", "insert")],
            "order,day,item,price\n1,mon,x,1\n1,mon,y,2\n1,mon,z,3\n2,tue,x,1\n",
        ),
        (
            "1::5::3::978300760\n1::6::4::978300761\n1::5::2::978300762\n",
            deletes(("1", "5")),
            "1::6::4::978300761\n",
        ),
    ],
)
def test_text_keeps_its_dialect(before, edits, after):
    assert edit(file(before, "data.txt"), edits, "safe.txt").read_bytes() == after.encode()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_text_keeps_its_encoding(encoding):
    written = edit(file("café,x\nx\n", encoding=encoding), deletes((1, "x")), "safe.csv.gz")
    assert gzip.decompress(written.read_bytes()) == "café\nx\n".encode(encoding)


def test_a_matrix_gets_its_own_marker():
    source = file("user,a,b\nann,4,2\nbob,99,1\n")
    written = edit(source, deletes(("ann", "b")), "safe.csv", layout="wide", not_rated=99)
    assert written.read_text() == "user,a,b\nann,4,99\nbob,99,1\n"


def test_rows_that_were_not_checked_are_not_written():
    source = file("order,item,n\n1,x,1\n1,y,01.0\n2,x,-1\n")
    written = edit(source, deletes(("1", "x")), "safe.csv", where="n > 0")
    assert written.read_text() == "order,item,n\n1,y,01.0\n"


def test_standard_input_is_read_twice(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x,y\nx\n")))
    assert edit("-", deletes((1, "x")), "safe.csv").read_text() == "y\nx\n"


def test_a_workbook_stays_one():
    pd.DataFrame({"order": [1, 1], "item": ["x", "007"]}).to_excel("data.xlsx", index=False)
    written = edit("data.xlsx", deletes(("1", "x")), "safe.xlsx")
    assert list(openpyxl.load_workbook(written).active.values) == [("order", "item"), (1, "007")]


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_a_table_goes_by_the_suffix(suffix):
    with duckdb.connect("shop.duckdb") as connection:
        connection.execute("create table t as from (values (1, 5), (1, 6), (2, 5)) t (tid, sku)")
    written = edit("shop.duckdb", deletes((1, 5)), f"safe{suffix}")
    assert str(sorted(baskets(written).content.items())).replace("'", "") == "[(1, {6}), (2, {5})]"


@pytest.mark.parametrize("suffix", [".parquet", ".csv"])
def test_lists_and_flags_of_a_frame(suffix):
    lists = pd.DataFrame({"items": [["x", "a,b"], ["x"], ["x", "y"]]})
    written = edit(lists, deletes((1, "x"), (2, "x")), f"lists{suffix}")
    assert baskets(written).content == {1: {"a,b"}, 2: {"x", "y"}}
    flags = pd.DataFrame({"x": [True, True], "y": [1, 0]})
    written = edit(flags, deletes((1, "x")), f"flags{suffix}")
    assert baskets(written).content == {1: {"y"}, 2: {"x"}}


@pytest.mark.parametrize(
    ("out", "given", "message"),
    [
        ("old.csv", {}, "add --replace"),
        ("part-1.csv", {"replace": True}, "part of the input"),
        ("link.csv", {"replace": True}, "part of the input"),
        ("part-2.csv", {}, "part of the input"),
        ("old.csv", {"replace": True, "names": "old.csv"}, "part of the input"),
        ("robustsql.duckdb", {"replace": True}, "the workspace"),
        ("nowhere/new.csv", {}, "no folder"),
        ("new.docx", {}, r"\.csv, \.tsv"),
        ("new.parquet.gz", {}, "compress"),
    ],
)
def test_outputs_that_are_refused(out, given, message):
    file("", "old.csv")
    Path("link.csv").symlink_to(file("", "part-1.csv"))
    with pytest.raises(RobustSQLError, match=message):
        check_output(Path(out), Options("part-*.csv", **given))


def test_a_database_is_not_written_over_however_it_was_named():
    with duckdb.connect("shop.duckdb") as connection:
        for source in (connection, connection.sql("select 1"), "duckdb:///shop.duckdb"):
            with pytest.raises(RobustSQLError, match="part of the input"):
                check_output(Path("shop.duckdb"), Options(source, replace=True))


def test_an_interrupted_write_leaves_the_old_file_alone():
    path = Path(file("old"))

    def write_half():
        with atomic_file(path) as draft:
            draft.write_text("ne")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_half()
    assert (list(Path().iterdir()), path.read_text()) == ([path], "old")


def test_write_table_keeps_the_order():
    with workspace() as sql:
        write_table(sql, sql.register("t", pd.DataFrame({"a": [2, 1], "b": "x"})), Path("t.tsv"))
    assert Path("t.tsv").read_text() == "a\tb\n2\tx\n1\tx\n"
