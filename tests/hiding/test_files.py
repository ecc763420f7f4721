"""The written file holds the covered columns, in a form that its readers expect."""

import ast
import datetime
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import robustsql

JAM = {"hide": "jam", "min_count": 3, "min_confidence": 0.5}
BASKETS = [["tea", "jam"]] * 4 + [["tea", "it's, oats"], ["figs"]]


def written(text, name="data.csv", out="safe.csv", **options):
    Path(name).write_text(text)
    run = robustsql.hide(name, out=out, **JAM | options)
    assert len(run.table("edits")) >= 2
    return Path(out).read_text()


@pytest.mark.parametrize(
    ("spelled", "parsed"), [(repr, ast.literal_eval), (json.dumps, json.loads)]
)
def test_a_list_in_a_cell_keeps_its_quoting(spelled, parsed):
    written(pd.DataFrame({"tid": range(6), "items": map(spelled, BASKETS)}).to_csv(index=False))
    lists = [parsed(cell) for cell in pd.read_csv("safe.csv")["items"]]
    assert lists[4:] == BASKETS[4:]
    assert sorted(lists[:4])[:2] == [["tea"], ["tea"]]


def test_columns_with_no_header_are_left_out_by_position():
    rows = "".join(f"x,{order},9,{item}\n" for order in range(4) for item in ("tea", "jam"))
    text = written(rows, basket_col=2, item_col=4, header=False, layout="long")
    assert {line.split(",")[1] for line in text.splitlines()} == {"tea", "jam"}
    again = robustsql.hide(
        "data.csv", basket_col=2, item_col=4, header=False, layout="long", after="safe.csv",
        out="again.csv", seed=5, **JAM,
    )  # fmt: skip
    assert (again.summary.exit_status, Path("again.csv").read_text()) == (0, text)


def test_a_header_keeps_its_quotes_and_a_quantity_of_0_stays_no_purchase():
    rows = "".join(f"{order};1;{item}\n" for order in range(4) for item in ("tea", "jam"))
    text = written(f'"order";"quantity";"item"\n{rows}7;0;jam\n7;1;tea\n')
    assert text.startswith('"order";"item"\n')
    assert text.endswith("\n7;tea\n")
    assert "7;jam" not in text


def test_without_its_time_only_the_latest_rating_is_written():
    rows = "".join(
        f"{user},{item},{rating},1\n"
        for user in range(4)
        for item, rating in (("tea", 5), ("jam", 5), ("figs", 1))
    )
    text = written(f"user_id,item_id,rating,timestamp\n{rows}0,figs,2,9\n")
    assert text.startswith("user_id,item_id,rating\n")
    assert [line for line in text.splitlines() if line.startswith("0,figs")] == ["0,figs,2"]


def test_spmf_keeps_its_names():
    names = "@CONVERTED_FROM_TEXT\n@ITEM=1=tea\n@ITEM=2=jam\n"
    text = written(names + "1 2\n" * 4, "data.txt", "safe.txt", hide=2)
    assert text.startswith(names)
    assert sorted(text.removeprefix(names).splitlines())[:2] == ["1", "1"]


def test_arff_is_written_as_a_table_or_refused():
    arff = "@relation shop\n@attribute tea {t}\n@attribute jam {t}\n@data\n" + "t,t\n" * 4 + "t,?\n"
    with pytest.raises(robustsql.RobustSQLError, match="ARFF file cannot be written back"):
        written(arff, "data.arff", "safe.arff")
    written(arff, "data.arff")
    assert list(pd.read_csv("safe.csv").count() < 3) == [False, True]


def test_a_deleted_attribute_is_an_empty_cell():
    rows = "class,fate\n" + "crew,lost\n" * 4 + "first,saved\n"
    text = written(rows, layout="attributes", hide="fate=lost")
    assert sorted(text.splitlines()[1:])[:2] == ["crew,", "crew,"]
    assert text.endswith("first,saved\n")


def test_a_sheet_and_a_typed_table_keep_each_cells_type():
    day = datetime.datetime(2024, 1, 31, 9, 30)
    header = ("order", "cost", "item", "day", "is_gift", "code")
    rows = [(n, 1.5, item, day, True, "12") for n in range(4) for item in ("tea", "jam", 7)]
    kept = {"keep_col": ["day", "is_gift", "code"], **JAM}
    book = openpyxl.Workbook()
    for row in (header, *rows):
        book.active.append(row)
    book.save("data.xlsx")

    robustsql.hide("data.xlsx", out="safe.xlsx", **kept)
    typed = pd.DataFrame(rows, columns=header).astype({"item": str})
    robustsql.hide(typed, out="safe.parquet", after="none", **kept)

    found = list(openpyxl.load_workbook("safe.xlsx").active.values)
    assert {repr(row) for row in found} < {repr(row[:1] + row[2:]) for row in (header, *rows)}
    assert len(found) > 8
    table = pd.read_parquet("safe.parquet")
    assert [each.kind for each in table.dtypes[["order", "day", "is_gift"]]] == ["i", "M", "b"]
    assert set(table.code) == {"12"}
