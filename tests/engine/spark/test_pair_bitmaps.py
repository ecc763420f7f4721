"""The sparse kernel's steps pass row numbers to each other, so only a whole run compares them."""

import random

import pandas as pd

from robustsql.mining.itemsets import pairs, words
from tests.engine.spark.comparing import on_both_engines
from tests.mining.oracle import frame


def test_long_baskets_merged_baskets_and_shared_bits(on_spark, monkeypatch):
    monkeypatch.setattr(pairs, "WORDS_PER_LISTED_PAIR", 0)
    monkeypatch.setattr(pairs, "LEAST_LONG_PAIRS", 0)
    monkeypatch.setattr(pairs, "LEAST_LONG_LENGTH", 0)
    monkeypatch.setattr(words, "MOST_PARTNER_WORDS", 2)
    draw = random.Random(0)
    kinds = [draw.sample(range(220), draw.randint(1, 12)) for _ in range(300)]
    lines = frame([kind for kind in kinds for _ in range(draw.choice([1, 3, 5]))])
    pd.concat([lines, lines[:3]]).to_parquet("lines.parquet")

    run = on_both_engines("mine", "lines.parquet", on_spark, min_count=4, max_length=3, rules=False)

    assert run.table("itemsets")["size"].max() == 3
    assert run.steps().sql.str.contains("lone_basket").any()
    assert "completed_pairs" in set(run.steps().table_name)


def test_pairs_from_masks(on_spark, monkeypatch):
    monkeypatch.setattr(pairs, "WORDS_PER_LISTED_PAIR", 0)
    monkeypatch.setattr(words, "ITEMS_PER_PARTNER", 0)
    draw = random.Random(1)
    kinds = [draw.sample(range(150), draw.randint(1, 9)) for _ in range(200)]
    lines = frame([range(0, 150, 2), *(kind for kind in kinds for _ in range(draw.choice([1, 5])))])
    pd.concat([lines, lines[:3]]).to_parquet("lines.parquet")

    run = on_both_engines("mine", "lines.parquet", on_spark, min_count=4, max_length=3, rules=False)

    assert run.steps().sql.str.contains("mask_1").any()
    assert run.table("dropped_rows").rows.sum() == 3
