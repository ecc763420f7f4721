"""The page of a run says in words what was hidden, from whom, and what was not checked."""

import html
from pathlib import Path

import robustsql
from tests.mining.oracle import frame, parse


def page_of(cli, **options):
    rows = frame(parse("abp*4, cd*4, z*2")).assign(till="first")
    robustsql.hide(rows, min_confidence="50%", **options)
    assert cli("report", "--out", "page.html").exit_code == 0
    return " ".join(html.unescape(Path("page.html").read_text()).split())


def test_the_page_names_the_secrets_the_thresholds_and_the_unchecked_columns(cli):
    secrets = {"hide": "p", "hide_rule": "c => d", "hide_itemset": "a, b"}
    page = page_of(cli, min_support="25%", keep_col="till", **secrets)
    assert "every rule that predicts “p”" in page
    assert "the rule from “c” to “d”" in page
    assert "that “a” and “b” go together" in page
    assert "at least 25% of the baskets and are right at least 50% of the time." in page
    assert "No check covers till" in page
    assert "just under the thresholds" not in page


def test_the_page_says_what_the_cover_gives_away(cli):
    page = page_of(cli, hide="p", both_sides=True, min_count=3, margin="10%", method="cover")
    assert "predicts or follows from “p”" in page
    assert "at least 3 baskets" in page
    assert "up to 10% lower" in page
    assert "just under the thresholds" in page
