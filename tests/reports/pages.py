"""Reads a report as a browser's parser would."""

from html.parser import HTMLParser
from itertools import pairwise
from pathlib import Path

import pandas as pd

import robustsql

VOID = {"meta", "link", "input"}
HOSTILE_ITEMS = [
    "</script><script>alert(1)</script>",
    '<img src="x" onerror="alert(1)">',
    "$x^$ or $\\frac{$",
    "{{ 7 * 7 }} & 'tea'",
    "bell\x07\x1b[31m\u202e",
    "牛乳 🥛",
    "W" * 400,
]


class Element:
    def __init__(self, tag, attributes):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    @property
    def text(self):
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    def all(self, tag=None, **attributes):
        found = []
        for child in (each for each in self.children if isinstance(each, Element)):
            if tag in (None, child.tag) and attributes.items() <= child.attributes.items():
                found.append(child)
            found += child.all(tag, **attributes)
        return found

    def one(self, tag=None, **attributes):
        (only,) = self.all(tag, **attributes)
        return only

    def rows(self, table):
        """The cells of the listing of a run's table."""
        body = self.one("div", **{"data-table": table}).one("tbody")
        return [[cell.text for cell in row.all("td")] for row in body.all("tr")]

    @property
    def charts(self):
        """The texts in each chart, by the chart's title."""
        return {
            chart.attributes["aria-label"]: [text.text for text in chart.all("text")]
            for chart in self.all("div", role="img")
        }


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element(None, ())]

    def handle_starttag(self, tag, attrs):
        self.open[-1].children.append(element := Element(tag, attrs))
        if tag not in VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parsed(path):
    parser = _Parser()
    parser.feed(Path(path).read_text(encoding="utf-8"))
    (root,) = parser.open
    return root


def words_of(text):
    """Without its line breaks, which a page sets in its own way."""
    return " ".join(text.split())


def page_of(run, **options):
    return parsed(robustsql.report(run, replace=True, **options))


def mine_hostile_items(**options):
    pairs = pairwise(HOSTILE_ITEMS)
    lines = [(basket, item) for basket, pair in enumerate(pairs) for item in pair]
    source = pd.DataFrame(lines, columns=["basket_id", "item_id"])
    return robustsql.mine(source, min_count=1, min_confidence=0.1, **options)
