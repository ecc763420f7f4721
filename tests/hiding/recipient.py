"""A recipient with pandas and PyFIM, who tries every reading of the files that a run covers."""

import random
from fractions import Fraction
from itertools import product
from pathlib import Path

import pandas as pd

import robustsql
from tests.hiding.oracle import baskets_of, mined_rules

SPELLINGS = (str, str.strip, str.lower, lambda name: name.strip().lower())


def read(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False, na_values=[""])


def found_rules(
    rows, source, hidden, support, confidence, keys, names, group=None, both_sides=False
):
    """The sensitive rules in `rows`, with the reading of each. The first of `names` is the id."""
    parts = [(None, rows), *(rows.groupby(group) if group else ())]
    found, seen = [], set()
    for (part, frame), key, name, spelling in product(parts, keys, names, SPELLINGS):
        lines = frame[[key, name]].dropna()
        lines[name] = lines[name].map(spelling)
        secret = {spelling(each) for each in source[name][source[names[0]].isin(hidden)].dropna()}
        reading = (
            part,
            key,
            name,
            pd.factorize(lines[name])[0].tobytes(),
            lines[name].isin(secret).sum(),
        )
        # Tidying that merges nothing gives the same rules.
        if reading in seen:
            continue
        seen.add(reading)
        rules = mined_rules(baskets_of(lines, key, name), support, confidence, secret)
        found += [
            (part, key, name, left, right)
            for left, right in rules
            if right in secret or (both_sides and left & secret)
        ]
    return found


def random_shop(draw, orders):
    """Orders with customers and stores, whose items have stray spellings and change their names."""
    rows = []
    for order in range(orders):
        customer, store = draw.randrange(orders // 2), draw.choice("NS")
        for sku in draw.sample("abcde", draw.randint(1, 3)):
            spelled = draw.choice([sku] * 8 + [sku.upper(), f"{sku} "])
            name = f"{sku} {draw.choice(['old', 'new', 'new', 'NEW'])}"
            rows.append((f"o{order}", spelled, name, f"c{customer}", store, order))
    return pd.DataFrame(rows, columns=["order_id", "sku", "description", "customer", "store", "at"])


def check_random_case(seed, method):
    """Make two releases with random options in the working folder, and check all that is promised.

    Return how many were written: the second is refused if the first leaves it no safe way.
    """
    draw = random.Random(seed)
    shop = random_shop(draw, 60)
    support, confidence = Fraction(draw.choice([1, 2, 3]), 20), Fraction(draw.randint(3, 6), 10)
    hidden = draw.sample("abcde", draw.choice([1, 1, 2]))
    chosen = {"keep_col": "description", "also_by": "customer", "group_by": "store"}
    chosen = {name: column for name, column in chosen.items() if draw.random() < 0.4}
    both_sides = draw.random() < 0.3
    readings = {
        "keys": ["order_id", *filter(None, [chosen.get("also_by")])],
        "names": ["sku", *filter(None, [chosen.get("keep_col")])],
        "group": chosen.get("group_by"),
        "both_sides": both_sides,
    }
    start = draw.choice([0, 15, 30])
    written = []
    for number, source in enumerate([shop[shop["at"] < 30], shop[shop["at"] >= start]]):
        out = Path(f"release_{seed}_{method}_{number}.csv")
        source.to_csv("source.csv", index=False)
        run = robustsql.hide(
            "source.csv",
            hide=hidden,
            min_support=support,
            min_confidence=confidence,
            method=method,
            both_sides=both_sides,
            after=written or "none",
            out=out,
            db=f"{out.stem}.duckdb",
            **chosen,
        )
        if run.summary.exit_status:
            assert written
            assert not out.exists()
            # What was released of these orders, with no new line of a hidden item, leaks already.
            first, is_new = read(written[0]), source["at"] >= 30
            rest = source[is_new & ~source.sku.str.strip().str.lower().isin(hidden)][first.columns]
            least = [pd.concat([first[first.order_id.isin(source.order_id)], rest])]
            least.append(pd.concat([first, rest]))
            assert any(
                found_rules(each, shop, hidden, support, confidence, **readings) for each in least
            )
            break
        written.append(out)
        files = [read(each) for each in written]
        assert {*files[-1].columns} == {"order_id", "sku", *chosen.values()}
        for rows in (files[-1], pd.concat(files)):
            assert found_rules(rows, shop, hidden, support, confidence, **readings) == []
        # An order that was emptied is in neither file, and must not come back.
        shared = {*shop.order_id[shop["at"].between(start, 29)]}
        first, last = (each[each.order_id.isin(shared)] for each in (files[0], files[-1]))
        assert first.to_numpy().tolist() == last.to_numpy().tolist()
        innocent = (
            each[~each.sku.str.strip().str.lower().isin(hidden)] for each in (source, files[-1])
        )
        assert len({len(each) for each in innocent}) == 1
    return len(written)
