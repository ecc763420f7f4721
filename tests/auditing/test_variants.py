"""The targets of one attack share its fillers, and so the models of pairs share a fit."""

import random

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import robustsql
from robustsql.auditing.shortcuts import variants
from tests.auditing.test_audit import steps_of


def long_tailed(seed, users=150, items=160):
    """Ratings whose rarest items have one rater or none, and some of whose profiles are long."""
    draw = np.random.default_rng(seed)
    zeal = draw.lognormal(0, 1, (users, 1))
    held = np.argwhere(draw.random((users, items)) < zeal * 4 / (5 + np.arange(items))) + 1
    return pd.DataFrame(held, columns=["user_id", "item_id"]).assign(
        rating=draw.integers(1, 6, len(held))
    )


def random_case(seed):
    draw, ratings = random.Random(seed), long_tailed(seed)
    options = {
        "attack": draw.sample(["random", "average", "bandwagon", "popular"], 2),
        "intent": draw.choice(["push", "push", "nuke"]),
        "attack_size": [0.02, draw.uniform(0.1, 0.5)],
        "target": [1, *draw.sample(sorted(set(ratings.item_id) - {1}), 5)],
        "test_users": 12,
        "selected_share": draw.choice([1, 0.6]),
        "vary_length": draw.choice([False, True]),
        "neighbors": draw.choice([2, 5, 40]),
        "rules_per_antecedent": draw.choice([1, 4, 50]),
        "max_length": 2,
        "min_count": draw.choice([1, 3]),
        "min_lift": draw.choice([None, 1.2]),
        "seed": seed,
    }
    # Profiles of over 100 items count for less in slim, and a short one may end up empty.
    options |= draw.choice(
        [{"filler_source": "copied"}, *({"filler_size": x} for x in (0, 0.1, 0.7))]
    )
    return ratings if seed % 2 else ratings.drop(columns="rating"), options


@pytest.mark.parametrize("seed", range(6))
def test_variants_equal_a_refit(seed, monkeypatch):
    monkeypatch.setattr(variants, "MOST_CHANGED_ITEMS", 1000)
    source, options = random_case(seed)
    fast, plain = (
        robustsql.audit(source, model=["slim", "rules"], refit=each, **options)
        for each in (False, True)
    )
    steps = steps_of(fast)
    assert steps["auditing/shortcuts/slim/affected_items"] > 0
    assert steps["auditing/shortcuts/pair_rules/antecedents"] > 0
    assert "auditing/shortcuts/variants/families" not in steps_of(plain)
    assert fast.table("hits")["rank"].notna().sum() > 10
    assert_frame_equal(fast.table("hits"), plain.table("hits"), check_exact=True)


def test_a_family_that_differs_in_too_many_items_is_refitted(monkeypatch):
    options = {"model": "slim", "attack": "average", "targets": 3, "neighbors": 3}
    quick = robustsql.audit(long_tailed(0), **options)
    monkeypatch.setattr(variants, "MOST_CHANGED_ITEMS", 0)
    slow = robustsql.audit(long_tailed(0), **options)
    assert "auditing/shortcuts/slim/affected_items" not in steps_of(slow)
    assert_frame_equal(quick.table("hits"), slow.table("hits"), check_exact=True)


def test_targets_share_fillers_and_every_profile_is_whole():
    ratings = long_tailed(1, items=20)
    options = {"model": "popular", "attack": "bandwagon", "attack_size": 0.5, "filler_size": 0.4}

    def profiles_of(targets, **more):
        rows = robustsql.audit(ratings, target=targets, **options, **more).table("attack_profiles")
        return rows.groupby(["target_id", "user_id"]).item_id.agg(list)

    every = profiles_of(range(1, 21))
    assert {(len(items), len(set(items))) for items in every} == {(1 + 5 + 8, 1 + 5 + 8)}
    held = every.map(set)
    # Two targets, the spare, and the favourite that is selected in place of a target.
    assert (
        max(
            len(set().union(*(map(set.symmetric_difference, held[target], held[20]))))
            for target in range(1, 20)
        )
        <= 4
    )
    assert profiles_of([9]).map(set)[9].equals(held[9])
    apart = profiles_of([9, 20], paper=True).map(set)
    assert len(set().union(*(map(set.symmetric_difference, apart[9], apart[20])))) > 10
