"""A report in headless Chromium."""

import os
import shutil
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from playwright.sync_api import sync_playwright

import robustsql
from tests.reports.pages import mine_hostile_items

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("There is no chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def show(browser):
    """Opens a run's report, and fails on any console message, dialog or request."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True)
    faults, requests = [], []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: requests.append(request.url))

    def opened(run):
        page.goto(robustsql.report(run).absolute().as_uri())
        return page

    yield opened
    page.close()
    assert not faults
    assert len([url for url in requests if not url.startswith(("data:", "blob:"))]) == 1


def test_the_rule_table_sorts_and_filters(show):
    robustsql.generate("baskets", baskets=2000, items=15, mean_length=4, out="baskets.csv")
    run = robustsql.mine("baskets.csv", min_count=50, min_confidence=0.3, max_length=2)
    rules = run.table("rules")
    listing = show(run).locator('[data-table="rules"]')

    def column(place):
        return listing.locator(f"tbody tr:not([hidden]) td:nth-child({place})").all_inner_texts()

    # As text, 99 would sort after 100.
    assert rules["count"].min() < 100 < rules["count"].max()
    listing.get_by_role("button", name="count").click()
    assert column(3) == [f"{each:,}" for each in sorted(rules["count"], reverse=True)]
    listing.get_by_role("button", name="count").click()
    assert column(3) == [f"{each:,}" for each in sorted(rules["count"])]
    listing.get_by_role("button", name="antecedent").click()
    assert column(1) == sorted((items[0] for items in rules.antecedent), key=int)

    listing.get_by_role("searchbox").fill("lift > 1.1 confidence >= 50%")
    passing = ((rules.lift > 1.1) & (rules.confidence >= 0.5)).sum()
    assert 0 < len(column(1)) == passing < len(rules)
    assert listing.locator("output").inner_text() == f"{passing} of {len(rules)}"


def test_hostile_items_fit_a_phone_and_filter_as_text(show):
    page = show(mine_hostile_items())
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    listing = page.locator('[data-table="rules"]')
    listing.get_by_role("searchbox").fill("</SCRIPT>")
    assert listing.locator("tbody tr:not([hidden])").count() == 2


def test_a_chart_saves_as_svg_and_png(show):
    page = show(mine_hostile_items(run="shop"))
    for suffix in ("svg", "png"):
        with page.expect_download() as started:
            page.locator(f'[data-file="shop-items"] [data-save="{suffix}"]').click()
        started.value.save_as(started.value.suggested_filename)
    assert "牛乳 🥛" in ElementTree.parse("shop-items.svg").getroot().itertext()
    pixels = imread("shop-items.png")
    assert pixels.shape[1] == 1320
    assert (pixels[..., 0] < 0.1).mean() > 0.05


def test_a_link_opens_the_step_behind_a_number(show):
    page = show(mine_hostile_items())
    trace = page.locator(".trace").nth(1)
    trace.locator("summary").click()
    trace.get_by_role("link", name="rules").click()
    assert "as lift" in page.locator(".step:target pre").inner_text()
