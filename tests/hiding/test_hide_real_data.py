"""PyFIM mines the files that the default method writes from real baskets."""

from collections import Counter
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

import robustsql
from tests.hiding.oracle import baskets_of, fewest_deletions, lost_rules, mined_rules

INVOICES = {"basket_col": "InvoiceNo", "item_col": "StockCode"}
DATA_SETS = {
    "groceries/groceries.csv": ("0.005", "0.2", {}),
    "fimi/retail.dat": ("0.005", "0.1", {}),
    "online-retail/online_retail.csv.gz": ("0.015", "0.4", INVOICES),
}


def read(path):
    if path.name.startswith("online"):
        columns = list(INVOICES.values())
        return baskets_of(pd.read_csv(path, usecols=columns, dtype=str), *columns)
    separator = "," if path.suffix == ".csv" else " "
    lines = path.read_text().splitlines()
    return [{cell.strip() for cell in line.split(separator)} - {""} for line in lines]


@cache
def size_and_right_sides(path, support, confidence):
    baskets = read(path)
    counts = Counter(right for _, right in mined_rules(baskets, support, confidence))
    return len(baskets), sorted(counts, key=lambda item: (-counts[item], item))


@pytest.mark.parametrize("items", [1, 2, 10])
@pytest.mark.parametrize("name", DATA_SETS)
def test_an_outside_miner_finds_no_sensitive_rule(data, name, items):
    support, confidence, columns = DATA_SETS[name]
    baskets, commonest = size_and_right_sides(data / name, support, confidence)
    hidden = commonest[:items]
    assert len(hidden) == items
    out = Path(Path(name).name.removesuffix(".gz"))

    run = robustsql.hide(
        data / name, hide=hidden, min_support=support, min_confidence=confidence, out=out, **columns
    )

    written = read(out)
    assert len(written) == baskets - run.table("side_effects").emptied_baskets[0]
    assert [rule for rule in mined_rules(written, support, confidence) if rule[1] in hidden] == []


def test_deletions_are_near_the_fewest_and_spare_innocent_rules(data):
    path = data / "groceries/groceries.csv"
    baskets, lost = read(path), 0
    for item, support, confidence in [
        ("whole milk", "0.01", "0.3"),
        ("yogurt", "0.005", "0.3"),
        ("other vegetables", "0.002", "0.5"),
    ]:
        run = robustsql.hide(
            path, hide=item, method="cover", min_support=support, min_confidence=confidence
        )
        assert len(run.table("edits")) <= 1.1 * fewest_deletions(baskets, item, support, confidence)
        lost += lost_rules(baskets, baskets_of(run.table("sanitized")), item, support, confidence)
    assert lost <= 185
