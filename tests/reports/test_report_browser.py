"""A report in headless Chromium and Firefox."""

import os
import random
import re
import shutil
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect, sync_playwright

import robustsql
from robustsql.reports import reader
from tests.data.ratings import frame as rating_frame
from tests.data.ratings import random_ratings
from tests.mining.oracle import frame
from tests.reports.pages import mine_hostile_items

BROWSERS = {"chromium": ("chromium", "chromium-browser"), "firefox": ("firefox-esr", "firefox")}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
LAUNCH = {
    "chromium": {"args": QUIET},
    # This channel drives the system's own Firefox. With no cache of pages, Back loads one anew.
    "firefox": {
        "channel": "moz-firefox",
        "firefox_user_prefs": {"browser.sessionhistory.max_total_viewers": 0},
    },
}
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=BROWSERS)
def browser(request, downloads):
    path = next(filter(None, map(shutil.which, BROWSERS[request.param])), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"No {request.param} is on PATH.")
    with sync_playwright() as playwright:
        how = {**LAUNCH[request.param], "executable_path": path, "downloads_path": downloads}
        with getattr(playwright, request.param).launch(**how) as launched:
            yield launched


@pytest.fixture
def show(browser):
    """Opens a run's report, and fails on any console message, dialog or request."""
    page = browser.new_page(viewport=PHONE)
    faults, requests, reports = [], [], set()
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda fault: faults.append(fault))
    page.on("request", lambda request: requests.append(request.url))

    def opened(run, viewport=PHONE):
        address = robustsql.report(run).absolute().as_uri()
        reports.add(address)
        page.set_viewport_size(viewport)
        page.goto(address)
        return page

    yield opened
    page.close()
    assert not faults
    assert {url for url in requests if not url.startswith(("data:", "blob:", "about:"))} <= reports


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Rules about items whose names hold one another's words."""
    names = ["RED BAG", "BIG RED BAG", "RED CUP", "BAG CLIP", '7" DISC', "A > 2", "TEA"]
    draw = random.Random(2)
    baskets = [{name for name in names if draw.random() < 0.3} | {"TEA"} for _ in range(400)]
    db = tmp_path_factory.mktemp("shop") / "shop.duckdb"
    return robustsql.mine(frame(baskets), min_count=4, min_confidence=0.1, db=db)


def filtered(listing, typed):
    """How many rows stay, and what the page says that it understood."""
    listing.locator("input").fill(typed)
    rows = listing.locator("tbody tr:not([hidden])").count()
    return rows, listing.locator(".understood").text_content()


def test_an_item_is_chosen_as_an_item(show, shop):
    rules = shop.table("rules")
    listing = show(shop, DESKTOP).locator('[data-table="rules"]')
    left, right = rules.antecedent.map(set), rules.consequent.map(set)

    def about(*items):
        return sum({*items} <= a | b for a, b in zip(left, right, strict=True))

    assert filtered(listing, "red bag") == (about("RED BAG"), "Rows with the item “red bag”.")
    for typed in ('"RED BAG"', "'RED BAG'", "“RED BAG”", " RED  BAG lift > 0"):
        assert filtered(listing, typed)[0] == about("RED BAG"), typed
    assert filtered(listing, '"RED BAG" "7"" DISC"')[0] == about("RED BAG", '7" DISC') > 0
    assert filtered(listing, "A > 2")[0] == about("A > 2")
    assert filtered(listing, 'consequent = "RED BAG"')[0] == sum("RED BAG" in x for x in right)
    assert filtered(listing, "red")[0] > about("RED BAG")
    filtered(listing, "")
    listing.locator("tbody").get_by_text("RED CUP", exact=True).first.click()
    assert listing.locator("output").inner_text() == f"{about('RED CUP')} of {len(rules)}"


def test_a_share_may_be_typed_as_it_is_shown(show, shop):
    rules = shop.table("rules")
    listing = show(shop).locator('[data-table="rules"]')

    for typed, wanted, understood in [
        ("confidence > 80", rules.confidence > 0.8, "confidence > 80%"),
        ("Confidence>0.8", rules.confidence > 0.8, "confidence > 80%"),
        ("support < 2", rules.support < 0.02, "support < 2%"),
        ("support<2 % and count != 4", rules["count"].between(5, 7), "support < 2% and count != 4"),
    ]:
        assert 0 < wanted.sum() < len(rules)
        assert filtered(listing, typed) == (wanted.sum(), f"Rows with {understood}.")
    for typed, message in [
        ("lfit > 2", "There is no column “lfit”. Choose from: antecedent, "),
        ("lift > 20%", "lift is not a percentage"),
        ("lift > 1,5", "Compare lift with a number"),
        ("lift > 2 or count > 9", "“or” cannot join"),
    ]:
        assert message in filtered(listing, typed)[1]


def test_a_test_names_a_heading_as_shown_and_ids_are_whole(show):
    ratings = rating_frame(random_ratings(1, users=30, items=30, density=0.4))
    lists = robustsql.recommend(ratings.astype({"user_id": str}), model="popular", top=3)
    listing = show(lists).locator('[data-table="recommendations"]')
    assert filtered(listing, "user = 1")[0] == 3
    assert filtered(listing, "user_id <= 9 rank = 1")[0] == 9

    options = {"model": "popular", "attack": "bandwagon", "targets": 2, "test_users": 5}
    sizes = [f"{percent}%" for percent in range(5, 100, 8)]
    audit = robustsql.audit(ratings, attack_size=sizes, filler_size="20%", top=3, **options)
    strong = (audit.table("results").hit_ratio > 0.5).sum()
    assert 0 < strong < len(sizes)
    assert filtered(show(audit).locator('[data-table="results"]'), "hit ratio > 50%")[0] == strong


def test_a_filtered_count_says_that_the_table_is_cut(show, shop, monkeypatch):
    monkeypatch.setattr(reader, "MOST_WHOLE_ROWS", 30)
    monkeypatch.setattr(reader, "ROWS_OF_A_CUT_TABLE", 20)
    listing = show(shop).locator('[data-table="itemsets"]')

    rows, _ = filtered(listing, "size = 1")

    total = len(shop.table("itemsets"))
    assert listing.locator(".count").inner_text().startswith(f"{rows} of 20 listed, out of {total}")


def test_after_back_the_box_and_the_rows_agree(show, shop):
    page = show(shop)
    listing = page.locator('[data-table="rules"]')
    some, _ = filtered(listing, "lift > 1.2")
    page.goto("about:blank")
    page.evaluate("history.back()")

    wanted = some if listing.locator("input").input_value() else len(shop.table("rules"))
    expect(listing.locator("tbody tr:not([hidden])")).to_have_count(wanted)


def test_on_a_phone_a_rows_name_and_figures_show_together(show, shop):
    row = show(shop).locator('[data-table="rules"] tbody tr').first
    boxes = [cell.bounding_box() for cell in row.locator("td").all()]
    assert len(boxes) == 6
    assert all(0 <= box["x"] < box["x"] + box["width"] <= PHONE["width"] for box in boxes)
    assert "lift" in row.locator("td").last.evaluate("(td) => td.dataset.heading")


def test_in_print_the_headline_is_dark_and_whole(show, shop):
    page = show(shop, {"width": 720, "height": 1000})
    # Firefox cannot be asked to emulate print, so the rules for it are switched on by hand.
    page.evaluate(
        """for (const rule of document.styleSheets[0].cssRules)
            if (rule.media?.mediaText === "print") rule.media.mediaText = "all";"""
    )
    for selector in ("h1", ".question", ".finding"):
        colour = page.locator(selector).evaluate("(each) => getComputedStyle(each).color")
        assert max(map(int, re.findall(r"\d+", colour))) < 80
    assert page.evaluate("document.documentElement.scrollWidth") <= 720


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

    listing.locator("input").fill("lift > 1.1 confidence >= 50%")
    passing = ((rules.lift > 1.1) & (rules.confidence >= 0.5)).sum()
    assert 0 < len(column(1)) == passing < len(rules)
    assert listing.locator("output").inner_text() == f"{passing} of {len(rules)}"


def test_hostile_items_fit_a_phone_and_filter_as_text(show):
    page = show(mine_hostile_items())
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate("document.body.scrollWidth") == page.evaluate("document.body.clientWidth")
    listing = page.locator('[data-table="rules"]')
    listing.locator("input").fill("</SCRIPT>")
    assert listing.locator("tbody tr:not([hidden])").count() == 2


def saved(page, file):
    """Firefox announces no download from a script, so this waits for the whole file."""
    page.locator(f'[data-file="{file.stem}"] [data-save="{file.suffix[1:]}"]').click()
    for _ in range(600):
        if file.exists() and file.read_bytes().rstrip().endswith((b"</svg>", b"IEND\xaeB`\x82")):
            break
        page.wait_for_timeout(50)
    return file


def test_a_chart_saves_as_svg_and_png(show, browser, downloads):
    name = browser.browser_type.name
    page = show(mine_hostile_items(run=name))
    page.on("download", lambda download: download.save_as(downloads / download.suggested_filename))
    drawing = ElementTree.parse(saved(page, downloads / f"{name}-items.svg"))
    assert "牛乳 🥛" in drawing.getroot().itertext()
    pixels = imread(saved(page, downloads / f"{name}-items.png"))
    assert pixels.shape[1] == 1320
    assert (pixels[..., 0] < 0.1).mean() > 0.05


def test_a_link_opens_the_step_behind_a_number(show):
    page = show(mine_hostile_items())
    trace = page.locator(".trace").nth(1)
    trace.locator("summary").click()
    trace.get_by_role("link", name="rules").click()
    assert "as lift" in page.locator(".step:target pre").inner_text()
