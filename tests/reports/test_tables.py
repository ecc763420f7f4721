"""Which rows a report's table holds, and what it says of the rest."""

import pandas as pd
import pytest

import robustsql
from robustsql.reports import reader
from tests.mining.oracle import frame, parse
from tests.reports.pages import page_of


@pytest.fixture
def lists():
    """One recommendation for each of 1,500 users whose ids are digits in text."""
    rows = [(str(user), item) for user in range(1, 1501) for item in (user % 3, 3 + user % 2)]
    bought = pd.DataFrame(rows, columns=["user_id", "item_id"])
    return robustsql.recommend(bought, model="popular", top=1)


def test_a_table_that_a_browser_takes_is_whole(lists):
    page = page_of(lists)

    assert [row[0] for row in page.rows("recommendations")] == [str(n) for n in range(1, 1501)]
    assert "out of" not in page.one("span", **{"class": "count"}).text


def test_a_cut_table_says_so_beside_its_count(lists, monkeypatch):
    monkeypatch.setattr(reader, "MOST_WHOLE_ROWS", 1200)
    page = page_of(lists)

    assert [row[0] for row in page.rows("recommendations")] == [str(n) for n in range(1, 1001)]
    assert "out of 1,500: the filter does not see" in page.one("span", **{"class": "count"}).text


def test_a_rule_that_ties_for_the_highest_lift_is_not_called_the_strongest():
    run = robustsql.mine(frame(parse("ab*3, cd*3, ef*3")), min_count=2)

    assert "one of 6 rules that tie" in page_of(run).one("h1").text
