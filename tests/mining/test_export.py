import csv
import json
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pytest
from mlxtend.frequent_patterns import apriori, association_rules

import robustsql
from tests.mining.oracle import found_rules, frame, parse

ODD_ITEMS = ['a "b", c', "=1+1", "x\ny\tz", "<&>'é", "[Infinity]\\"]
PMML = "{http://www.dmg.org/PMML-4_4}"


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            yield (
                json.loads(row["antecedent"]),
                json.loads(row["consequent"]),
                float(row["support"]),
            )


def read_json(path):
    for row in json.loads(path.read_text("utf-8"), parse_constant=pytest.fail):
        yield row["antecedent"], row["consequent"], row["support"]


def read_parquet(path):
    return pd.read_parquet(path)[["antecedent", "consequent", "support"]].to_numpy()


def read_pmml(path):
    model = ElementTree.parse(path).find(f"{PMML}AssociationModel")
    items = {item.get("id"): item.get("value") for item in model.iter(f"{PMML}Item")}
    itemsets = {
        itemset.get("id"): [items[member.get("itemRef")] for member in itemset]
        for itemset in model.iter(f"{PMML}Itemset")
    }
    rules = list(model.iter(f"{PMML}AssociationRule"))
    for kind, found in {"Items": items, "Itemsets": itemsets, "Rules": rules}.items():
        assert int(model.get(f"numberOf{kind}")) == len(found)
    for rule in rules:
        yield (
            itemsets[rule.get("antecedent")],
            itemsets[rule.get("consequent")],
            float(rule.get("support")),
        )


@pytest.mark.parametrize("read", [read_csv, read_json, read_parquet, read_pmml])
def test_item_lists_survive_a_round_trip(cli, read):
    run = robustsql.mine(frame([ODD_ITEMS, ODD_ITEMS[:3], ODD_ITEMS[2:], ["z"]]), min_count=1)
    path = Path("rules." + read.__name__.removeprefix("read_"))

    assert cli("export", "--out", path).exit_code == 0

    exported = {(tuple(left), tuple(right)): 4 * support for left, right, support in read(path)}
    assert exported == found_rules(run)
    assert (("=1+1",), ("x\ny\tz",)) in exported


def test_a_spreadsheet_gets_no_formula():
    run = robustsql.mine(frame([["=1+1"]]), min_count=1)
    path = robustsql.export(run, table="item_supports", out="items.csv")
    assert path.read_text().splitlines()[1].startswith("'=1+1,")


def test_nothing_is_overwritten_unasked_and_the_source_never():
    frame(parse("xy*2")).to_csv("baskets.csv", index=False)
    before = Path("baskets.csv").read_bytes()
    run = robustsql.mine("baskets.csv", min_count=1)
    robustsql.export(run, out="rules.csv")

    with pytest.raises(robustsql.RobustSQLError, match="`replace=True`"):
        robustsql.export(run, out="rules.csv")
    with pytest.raises(robustsql.RobustSQLError, match="never changed"):
        robustsql.export(run, out="baskets.csv", replace=True)
    assert Path("baskets.csv").read_bytes() == before


@pytest.mark.parametrize("source", ["baskets.csv", "bask*.csv"])
def test_the_input_is_safe_from_any_folder(monkeypatch, source):
    frame(parse("xy*2")).to_csv("baskets.csv", index=False)
    Path("names.csv").write_text("item,name\nx,Tea\ny,Jam\n")
    robustsql.mine(source, names="names.csv", min_count=1)
    Path("other").mkdir()
    monkeypatch.chdir("other")
    for out in ("../baskets.csv", "../names.csv"):
        with pytest.raises(robustsql.RobustSQLError, match="never changed"):
            robustsql.export(out=out, replace=True, db="../robustsql.duckdb")


def test_pmml_refuses_what_it_cannot_hold():
    run = robustsql.mine(frame([["a\x1bb", "c"]]), min_count=1)
    with pytest.raises(robustsql.RobustSQLError, match="XML forbids"):
        robustsql.export(run, out="rules.pmml")
    with pytest.raises(robustsql.RobustSQLError, match="PMML holds the rules"):
        robustsql.export(run, table="itemsets", out="rules.pmml")
    assert not Path("rules.pmml").exists()


def test_frames_equal_mlxtends():
    source = frame(parse("xyz*3, xy*2, xz, y*4, w"))
    itemsets = apriori(pd.crosstab(source.basket_id, source.item_id) > 0, 0.2, use_colnames=True)
    rules = association_rules(itemsets, 11, min_threshold=0.45)
    run = robustsql.mine(source, min_support=0.2, min_confidence=0.45)

    def ordered(table):
        keys = table.select_dtypes(object).map(sorted).astype(str).agg("".join, axis=1)
        return table.set_index(keys).sort_index()

    pd.testing.assert_frame_equal(ordered(robustsql.to_mlxtend(run, "itemsets")), ordered(itemsets))
    pd.testing.assert_frame_equal(ordered(robustsql.to_mlxtend(run)), ordered(rules))
