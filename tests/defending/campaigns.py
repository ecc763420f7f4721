"""Real-looking users, and campaigns against them that `inject` did not make."""

import numpy as np
import pandas as pd

USERS, ITEMS, TASTES = 400, 300, 6
TARGET = 200
YEAR = 365 * 86_400


def people(seed=0, devotion=3):
    """Users who differ in length, taste, liking for popular items, and kindness."""
    draw = np.random.default_rng(seed)
    quality, genre = draw.normal(3.4, 0.5, ITEMS), draw.integers(TASTES, size=ITEMS)
    profiles = []
    for user in range(USERS):
        weights = np.arange(3, ITEMS + 3) ** -draw.uniform(0.5, 1.4)
        weights *= np.where(genre == draw.integers(TASTES), devotion, 1)
        length = min(8 + int(draw.lognormal(2.8, 0.7)), 120)
        items = draw.choice(ITEMS, length, replace=False, p=weights / weights.sum())
        ratings = draw.normal(quality[items] + draw.normal(0, 0.5), draw.uniform(0.6, 1.1))
        profiles.append(_profile(user, items, ratings))
    rows = pd.concat(profiles, ignore_index=True)
    return rows.assign(timestamp=draw.integers(YEAR, size=len(rows)))


def crowd(rows, fakes=30):
    """Items picked blindly and rated near their means. No two profiles share a target."""
    draw = np.random.default_rng(1)
    means = rows.groupby("item_id").rating.mean()
    picks = (draw.choice(means.index, draw.integers(60, 90), replace=False) for _ in range(fakes))
    return pd.concat(
        _profile(USERS + fake, items, draw.normal(means[items], 0.8))
        for fake, items in enumerate(picks)
    )


def by_popularity(rows, fakes=30):
    """Items picked by popularity, each fake in its own degree, and of varied lengths."""
    draw, counts = np.random.default_rng(7), rows.item_id.value_counts()
    profiles = []
    for fake in range(fakes):
        weights = counts.to_numpy() ** draw.uniform(0.7, 1.3)
        length = draw.integers(30, 90)
        items = draw.choice(counts.index, length, replace=False, p=weights / weights.sum())
        profiles.append(_profile(USERS + fake, items, draw.choice(rows.rating, length)))
    return pd.concat(profiles)


def copies(originals, segment=(), fakes=30, target=TARGET):
    """Other users' profiles, with the target and each item of the segment at a chance of 0.85."""
    draw = np.random.default_rng(2)
    profiles = []
    for fake in range(fakes):
        added = np.array([target, *(item for item in segment if draw.random() < 0.85)])
        original = originals[originals.user_id == fake].assign(user_id=USERS + fake)
        profiles += [_profile(USERS + fake, added, np.full(len(added), 5)), original]
    return pd.concat(profiles).drop_duplicates(["user_id", "item_id"]).drop(columns="timestamp")


def burst(fakes=30):
    """New users who are just like real ones, but who all back the target in one day."""
    others = copies(people(seed=3), fakes=fakes)
    draw = np.random.default_rng(4)
    times = np.where(
        others.item_id == TARGET,
        YEAR // 2 + draw.integers(86_400, size=len(others)),
        draw.integers(YEAR // 2 + 86_400, YEAR, size=len(others)),
    )
    return others.assign(timestamp=times)


def all_at_once():
    """People, and one campaign for each test. The fakes' times are as spread out as real ones."""
    real, draw = people(), np.random.default_rng(6)
    untimed = [
        crowd(real, fakes=50),
        copies(real, target=220),
        copies(people(seed=5), segment=range(10, 18), fakes=60, target=210),
    ]
    fakes = [each.assign(timestamp=draw.integers(YEAR, size=len(each))) for each in untimed]
    apart = (
        each.assign(user_id=each.user_id + 100 * place)
        for place, each in enumerate([*fakes, burst()])
    )
    return pd.concat([real, *apart], ignore_index=True)


def _profile(user, items, ratings):
    points = np.clip(np.round(ratings), 1, 5).astype(int)
    return pd.DataFrame({"user_id": user, "item_id": items, "rating": points})
