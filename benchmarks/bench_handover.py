"""What a recipient can learn from the files that `hide` writes. Nothing here is timed."""

import os
from collections import Counter
from contextlib import chdir
from fractions import Fraction
from tempfile import TemporaryDirectory

import duckdb
import numpy as np
import pandas as pd

import robustsql
from benchmarks.bench_hiding import SOURCES, figure
from benchmarks.guessers import GUESSERS, Release, guesses, worth_hiding
from benchmarks.harness import data_folder
from tests.hiding.recipient import check_random_case, found_rules, read
from tests.scratch import fresh_path

# The data, support and confidence. Rules have two items, which is all that the guessers count.
GUESSED = [
    ("Groceries", "0.003", "0.12"),
    ("Online Retail", "0.01", "0.3"),
    ("T10I4D100K", "0.005", "0.2"),
    ("retail", "0.002", "0.1"),
    ("Bread Basket", "0.002", "0.08"),
    ("MovieLens 100K", "0.15", "0.6"),
]
# Each file, and how pandas reads its baskets and items.
OTHER_FILES = {
    "Bread Basket": ("bread-basket/BreadBasket_DMS.csv", {"usecols": [2, 3]}),
    "MovieLens 100K": ("ml-100k/u.data", {"usecols": [0, 1], "sep": "\t", "header": None}),
}
MOST_RELEASES = 24
LOWERED = Fraction(9, 10)
SHOP_ITEM = "85099B"
SHOP_COLUMNS = {"basket_col": "InvoiceNo", "item_col": "StockCode"}
MONTHLY_THRESHOLDS = ("0.02", "0.5")
RANDOM_CASES = int(os.environ.get("ROBUSTSQL_HANDOVER_CASES", 40))


def contests():
    return ()


def lines_of(name):
    if name in OTHER_FILES:
        file, options = OTHER_FILES[name]
        lines = pd.read_csv(data_folder() / file, **options).drop_duplicates()
        return lines.set_axis(["basket_id", "item_id"], axis=1).sort_values(
            ["basket_id", "item_id"]
        )
    with duckdb.connect(SOURCES[name](), read_only=True) as connection:
        return connection.sql("from lines order by all").df()


def guessed_release(lines, item, method, support, confidence):
    """One release's cost, and whether each guesser names its item."""
    thresholds = {"min_support": support, "min_confidence": confidence, "max_length": 2}
    run = robustsql.hide(lines, hide=[item], method=method, db=fresh_path(), **thresholds)
    is_item = lines.item_id == item
    released = lines[~(is_item & lines.basket_id.isin(run.table("edits").basket_id))]
    lowered = Release.of(released, Fraction(support) * LOWERED, Fraction(confidence) * LOWERED)
    is_back = lowered.pairs[:, lowered.items.index(item)] >= lowered.bars
    partners = [left for (left,) in run.table("sensitive_rules").antecedent]
    named = guesses(Release.of(released, support, confidence))
    return {
        "releases": 1,
        "kept": 1 - figure(run, "edits") / is_item.sum(),
        "hidden": len(partners),
        "back": sum(is_back[lowered.items.index(each)] for each in partners),
        "lost": figure(run, "lost_rules"),
        **{guesser: int(guess == item) for guesser, guess in named.items()},
    }


def print_guesses(label, method, total):
    cells = [total["releases"], *(total[each] for each in GUESSERS)]
    cells += [f"{total['kept'] / total['releases']:.0%}", total["lost"]]
    cells.append(f"{total['back']} of {total['hidden']}")
    print(f"| {label} | {method} | {' | '.join(map(str, cells))} |", flush=True)


def report_guesses():
    figures = ("Releases", *GUESSERS, "Lines kept", "Rules lost", "Back at 90%")
    print(f"\n| Data | Method | {' | '.join(figures)} |\n|---|---|{'--:|' * len(figures)}")
    totals = {"thin": Counter(), "cover": Counter()}
    for name, *thresholds in GUESSED:
        lines = lines_of(name)
        items = np.random.default_rng(0).permutation(worth_hiding(Release.of(lines, *thresholds)))
        for method, overall in totals.items():
            total = Counter()
            for item in items[:MOST_RELEASES].tolist():
                total.update(guessed_release(lines, item, method, *thresholds))
            print_guesses(f"{name}, {', '.join(thresholds)}", method, total)
            overall.update(total)
    for method, overall in totals.items():
        print_guesses("All", method, overall)


def shop():
    return read(data_folder() / "online-retail/online_retail.csv.gz")


def shop_release(rows, out, thresholds, **options):
    support, confidence = thresholds
    run = robustsql.hide(
        rows,
        hide=SHOP_ITEM,
        min_support=support,
        min_confidence=confidence,
        out=out,
        **SHOP_COLUMNS,
        **options,
    )
    assert run.summary.exit_status == 0
    return run, read(out)


def report_readings():
    source, thresholds = shop(), ("0.015", "0.5")
    source["Half"] = np.where(source.InvoiceDate < "2011-07", "first", "second")
    options = {"keep_col": "Description", "also_by": "CustomerID", "group_by": "Half"}
    run, written = shop_release(source, "whole.csv", thresholds, **options)
    readings = (["InvoiceNo", "CustomerID"], ["StockCode", "Description"], "Half")
    left = found_rules(written, source, [SHOP_ITEM], *thresholds, *readings)
    lines = [(each.StockCode == SHOP_ITEM).sum() for each in (written, source)]
    print(
        f"\nOnline Retail under {len(run.table('readings'))} readings: PyFIM finds {len(left)} "
        f"sensitive rules, and {lines[0]:,} of the item's {lines[1]:,} rows stay.",
        flush=True,
    )


def report_months():
    source, files, written = shop(), [], []
    readings = ([SHOP_ITEM], *MONTHLY_THRESHOLDS, ["InvoiceNo"], ["StockCode"])
    print("\n| Month | Baskets | Hidden | Item's rows | Kept | PyFIM: alone | Stacked |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for month, rows in source.groupby(source.InvoiceDate.str[:7]):
        run, released = shop_release(rows, f"{month}.csv", MONTHLY_THRESHOLDS, after=files)
        files.append(f"{month}.csv")
        written.append(released)
        cells = [figure(run, "baskets"), figure(run, "hidden_rules")]
        cells += [(each.StockCode == SHOP_ITEM).sum() for each in (rows, released)]
        cells += [
            len(found_rules(each, source, *readings)) for each in (released, pd.concat(written))
        ]
        print(f"| {month} | {' | '.join(map(str, cells))} |", flush=True)


def report_random_cases():
    for method in ("thin", "cover"):
        written = Counter(check_random_case(seed, method) for seed in range(RANDOM_CASES))
        print(
            f"\n{method}: no sensitive rule in {RANDOM_CASES} random pairs of releases, of which "
            f"{written[1]} rightly had their second refused.",
            flush=True,
        )


def report():
    report_guesses()
    for part in (report_readings, report_months, report_random_cases):
        with TemporaryDirectory() as folder, chdir(folder):
            part()
