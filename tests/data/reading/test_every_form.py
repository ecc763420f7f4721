"""Known data in any form comes back the same, or is refused with the option that decides."""

import random
import re
from fractions import Fraction

import pytest

from robustsql import RobustSQLError
from tests.data.loading import bag, either, profiles
from tests.data.reading.forms import BASKET_FORMS, RATING_FORMS, random_baskets, random_ratings

# Their values read two ways, or in none without an option. Every other form must be read.
MAY_BE_REFUSED = {
    "long with no header",
    "a matrix filled with 99",
    "a matrix with no names",
    "an unknown name",
}


def refusal_of_baskets(form, kind, seed):
    truth = random_baskets(random.Random(f"{form} {seed}"), kind)
    try:
        loaded = either(BASKET_FORMS[kind][form](truth))
    except RobustSQLError as error:
        return str(error)
    assert bag(*(map(str, each) for each in loaded.content.values())) == bag(*truth)
    return None


def refusal_of_ratings(form, seed):
    truth = random_ratings(random.Random(f"{form} {seed}"))
    try:
        loaded = profiles(RATING_FORMS[form](truth))
    except RobustSQLError as error:
        return str(error)
    assert loaded.content == {pair: Fraction(rating) for pair, rating in truth.items()}
    return None


def check(form, refusal):
    assert refusal is None or (form in MAY_BE_REFUSED and re.search(r" --\w", refusal)), refusal


@pytest.mark.parametrize("form", BASKET_FORMS["numbers"])
def test_baskets(form):
    words = next(kind for kind in BASKET_FORMS if form in BASKET_FORMS[kind])
    for kind in sorted({words, "numbers"}):
        check(form, refusal_of_baskets(form, kind, seed=0))


@pytest.mark.parametrize("form", RATING_FORMS)
def test_ratings(form):
    check(form, refusal_of_ratings(form, seed=0))
