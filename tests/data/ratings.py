"""Small rating inputs, as {user: {item: rating}}."""

import random

import pandas as pd


def random_ratings(seed, users=30, items=12, scale=(1, 2, 3, 4, 5), density=0.6):
    """Two groups of opposite taste, with noise. Users and items count from 1."""
    draw = random.Random(seed)
    appeal = {item: draw.uniform(-1, 1) for item in range(1, items + 1)}

    def rating(user, item):
        liking = appeal[item] * (1 if user % 3 else -1) + draw.gauss(0, 0.5)
        return scale[min(len(scale) - 1, max(0, int((liking + 1) / 2 * len(scale))))]

    def profile(user):
        rated = [item for item in appeal if draw.random() < density] or [1]
        return {item: rating(user, item) for item in rated}

    return {user: profile(user) for user in range(1, users + 1)}


def frame(ratings):
    rows = [(user, *pair) for user, profile in ratings.items() for pair in profile.items()]
    return pd.DataFrame(rows, columns=["user_id", "item_id", "rating"])


def without(profile, item):
    return {each: rating for each, rating in profile.items() if each != item}
