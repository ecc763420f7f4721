"""The `report` command."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree

import duckdb
import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.commands.demo import write_reports
from tests.data.ratings import frame, random_ratings
from tests.reports.pages import HOSTILE_ITEMS, mine_hostile_items, page_of, parsed, words_of
from tests.workspace.helpers import change, fetch, mine, work

ATTACK = {"target": [3, 4], "test_users": 8}
RATING_RUNS = {
    "audit": {
        "attack": "average",
        "attack_size": ["10%", "50%"],
        "filler_size": ["20%", "50%"],
        **ATTACK,
    },
    "evaluate": {"folds": 2, "top": 3},
    "exposure": {"model": "knn", "min_support": "30%", **ATTACK},
    "inject": {"target": 3, "attack_size": "20%"},
    "recommend": {"model": "knn"},
    "detect": {},
    "mine": {"min_support": "25%"},
    "hide": {"hide": 3, "min_support": "20%", "min_confidence": "50%"},
}
CHARTS = {
    "audit": [
        "The average attack, at its most harmful size",
        "The average attack, with filler size",
        "The average attack, with attack size",
        "Accuracy against robustness",
        "Targets, under the worst attack",
    ],
    "evaluate": ["Wrong calls at equal coverage", "Top lists", "Accuracy against robustness"],
    "exposure": ["The most exposed items"],
    "inject": ["How real and fake accounts rate"],
    "recommend": ["The most recommended items"],
    "detect": ["Accounts by score"],
    "mine": ["Rules by support, confidence and lift", "The strongest short rules"],
    "hide": ["Rules that can be mined", "Items that changed"],
    "generate": ["Users by length"],
}


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """One run of each kind, on ratings whose item 3 is called "Film 3"."""
    folder = tmp_path_factory.mktemp("runs")
    ratings = frame(random_ratings(1, users=40))
    ratings.assign(title="Film " + ratings.item_id.astype(str)).to_csv(
        folder / "r.csv", index=False
    )
    shared = {"db": folder / "work.duckdb", "threads": 1}
    return {
        "generate": robustsql.generate("ratings", users=30, items=20, **shared),
        **{
            name: getattr(robustsql, name)(folder / "r.csv", name_col="title", **shared, **options)
            for name, options in RATING_RUNS.items()
        },
    }


@pytest.fixture(scope="module")
def pages(runs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    return {name: page_of(run, out=folder / f"{name}.html") for name, run in runs.items()}


@pytest.mark.parametrize("kind", CHARTS)
def test_each_kind_of_run_has_its_finding_and_its_charts(kind, runs, pages):
    page = pages[kind]
    assert words_of(runs[kind].summary.finding) in words_of(page.one("header").text)
    for title in CHARTS[kind]:
        assert any(each.startswith(title) for each in page.charts), title
    if kind not in ("evaluate", "detect", "generate"):
        assert any("Film " in each.text for each in page.all("td") + page.all("text"))


@pytest.mark.parametrize("kind", CHARTS)
def test_a_page_points_only_at_itself(kind, pages):
    elements = pages[kind].all()
    ids = [each.attributes["id"] for each in elements if "id" in each.attributes]
    assert len(ids) == len(set(ids))
    links = {
        value
        for each in elements
        for name, value in each.attributes.items()
        if name in ("src", "href", "xlink:href")
    }
    assert links - {f"#{each}" for each in ids} == {"data:,"}


@pytest.mark.parametrize("kind", CHARTS)
def test_each_number_traces_to_a_query_that_runs_and_to_its_steps(kind, runs, pages, cli):
    traces = pages[kind].all("details", **{"class": "trace"})
    assert len(traces) >= 2
    for query in {each.text for trace in traces for each in trace.all("pre")}:
        assert cli("sql", query, "--db", runs[kind].db).exit_code == 0
    for trace in traces:
        for link in trace.all("a"):
            step = pages[kind].one("details", id=link.attributes["href"][1:])
            assert f'."{link.text}" as' in step.one("pre").text
        assert trace.all("a")


def test_the_figures_are_the_runs_own(runs, pages):
    results = runs["audit"].table("results").sort_values("hit_ratio", ascending=False)
    assert [row[5] for row in pages["audit"].rows("results")] == [
        f"{each:.2%}" for each in results.hit_ratio
    ]
    assert f"to {results.hit_ratio.max():.1%} of the top-10" in pages["audit"].one("h1").text

    effects = runs["hide"].table("side_effects").iloc[0]
    assert f"{effects.target_rules:.0f} → 0 sensitive rules" in pages["hide"].text
    assert len(pages["mine"].rows("rules")) == len(runs["mine"].table("rules"))
    assert pages["mine"].one("h1").text.startswith("Of the users who ")
    assert pages["mine"].rows("rules")[0][1].split()[-2] == "Film"


def test_accuracy_is_paired_only_with_an_audit_of_the_same_models(runs):
    source, db = runs["audit"].options["source"], runs["audit"].db
    other = robustsql.evaluate(source, model="knn", folds=2, neighbors=3, defence="filter", db=db)
    charts = page_of(other).charts
    assert "Accuracy against robustness" not in charts
    assert "Defended" in charts["Wrong calls on held-out ratings"]


def test_suspects_come_with_their_reasons():
    robustsql.generate("ratings", users=200, items=100, out="real.csv")
    robustsql.inject("real.csv", target=90, attack_size="15%", filler_size="20%", out="both.csv")
    run = robustsql.detect("both.csv")
    page, suspects = page_of(run), run.table("suspects")
    assert page.one("h1").text.startswith(f"{suspects.is_flagged.sum()} of 230 accounts look fake")
    assert "promote item 90" in page.one("h1").text
    first = suspects.iloc[0]
    assert [first.user_id, f"{first.score:.4f}", "yes", first.reasons] in page.rows("suspects")


def test_a_nuke_is_told_as_a_loss():
    ratings = frame(random_ratings(1, users=40))
    run = robustsql.audit(
        ratings, model="rules", attack="love-hate", attack_size=1, filler_size=0.5, targets=6, top=2
    )
    assert "cut an item from" in page_of(run).one("h1").text


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"min_count": 4}, "No item or set of items reaches"),
        ({"min_count": 3}, "No rule reaches"),
        ({"rules": False, "min_confidence": None}, "5 sets of items"),
        ({"min_count": 2, "min_confidence": 1}, "Of the baskets with tea, 100% also hold milk"),
    ],
)
def test_few_rules_or_none(options, answer):
    assert page_of(mine(**options)).one("h1").text.startswith(answer)


def test_other_empty_results():
    mine()
    nothing = robustsql.hide("baskets.csv", hide="jam", min_count=2, min_confidence=1)
    assert page_of(nothing).one("h1").text.startswith("Yes, as it is")
    no_list = robustsql.recommend("baskets.csv", cart=["milk", "tea", "jam"], min_count=1)
    assert "nothing to recommend" in page_of(no_list).one("h1").text


def test_a_leak_is_the_headline():
    Path("leak.csv").write_text("a,b,y\n" * 2 + "a\n" * 3 + "b\n" * 3)
    thresholds = {"min_count": 2, "min_confidence": 0.7}
    run = robustsql.hide("leak.csv", layout="baskets", hide="y", method="dcbs", **thresholds)
    assert page_of(run).one("h1").text.startswith("Not yet")


def test_groups_are_named():
    Path("shops.csv").write_text("basket,item,shop\n1,a,N\n1,b,N\n2,c,N\n3,a,S\n3,b,S\n")
    page = page_of(robustsql.mine("shops.csv", group_by="shop", min_count=1))
    assert page.one("h1").text.startswith("In the group N")
    assert [row[0] for row in page.rows("rules")] == ["N", "N", "S", "S"]


def test_a_failed_run_says_why_and_shows_its_steps():
    with pytest.raises(RobustSQLError):
        work(query="select error('out of <b>tea</b>')", run="broken")
    page = page_of("broken")
    assert "failed" in page.one("h1").text
    assert "out of <b>tea</b>" in page.one("header").text
    assert "select 1 as cell" in page.one("section", id="steps").text


def test_a_killed_run_has_a_report():
    mine(run="killed")
    change("update _robustsql.runs set status = 'interrupted', summary = null, seconds = null")
    page = page_of("killed")
    assert "interrupted" in page.one("h1").text
    assert not page.charts


def test_an_unknown_kind_of_run_lists_its_result():
    assert page_of(work(query="select 42 as answer")).rows("result") == [["42"]]


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text():
    run = mine_hostile_items(run="../<b>run</b>")
    path = robustsql.report(run, charts="figures")
    assert path == Path("____b_run__b_.html")
    page = parsed(path)
    assert len(page.all("script")) == 1
    assert not page.all("img")
    cells = {row[0] for row in page.rows("rules")}
    assert {*HOSTILE_ITEMS[:4], "bell\\x07\\x1b[31m\\u202e", "牛乳 🥛", "W" * 299 + "…"} == cells
    assert "$x^$ or $\\frac{$" in page.charts["The most common items"]
    for file in Path("figures").glob("*.svg"):
        assert ElementTree.parse(file).getroot().tag.endswith("svg")


def test_the_command_repeats_the_run(cli):
    Path("my 'baskets'.csv").write_text("basket,item\n1,-x\n1,y\n1,b\x07\n2,-x\n2,y\n")
    options = {"min_support": "1/3", "rules": False, "ignore": ["b\x07", "-x"], "seed": 4}
    first = robustsql.mine("my 'baskets'.csv", where="item != '$HOME'", run="first", **options)
    command = page_of(first).one("pre", id="command").text
    assert "--kind" not in command
    echo = subprocess.run(["bash", "-c", f"printf '%s\\0' {command}"], capture_output=True)
    assert cli(*echo.stdout.decode().split("\0")[1:-1]).exit_code == 0
    assert robustsql.Run.open().options == first.options | {"run": None}


def test_no_password_is_shown():
    run = mine(where="item_id not in ('mysql://ann:hunter2@db/shop', 'user=ann password=hunter2')")
    text = robustsql.report(run).read_text(encoding="utf-8")
    assert "hunter2" not in text
    assert "ann:***@db" in parsed(f"{run.name}.html").one("pre", id="command").text


def test_a_million_rules_make_a_small_report():
    run = mine()
    change(
        f"""create or replace table {run.name}.rules as
        select ['a' || range] as antecedent, ['b' || range % 97] as consequent,
            1 + hash(range) % 9973 as count, count / 10000 as support,
            hash(range, 1) % 1000 / 1000 as confidence, range / 1000 as lift
        from range(1000000)"""
    )
    page = page_of(run)
    assert Path(f"{run.name}.html").stat().st_size < 800_000
    rows = page.rows("rules")
    assert rows[0][0] == "a999999"
    ((most,),) = fetch(f"select max(count) from {run.name}.rules")
    assert f"{most:,}" in {row[2] for row in rows}
    assert f"leaves out {1_000_000 - len(rows):,}" in page.text
    assert "stand for 1,000,000 rules" in page.text


def test_the_command_line_prints_the_path_and_saves_charts(cli):
    mine(run="shop")
    result = cli("report", "--charts", "figures/new")
    assert (result.exit_code, result.stdout) == (0, "shop.html\n")
    saved = {file.name for file in Path("figures/new").iterdir()}
    names = ("rules", "graph", "items", "itemsets")
    assert saved == {f"shop-{name}.{suffix}" for name in names for suffix in ("svg", "png")}
    assert Path("figures/new/shop-rules.png").read_bytes().startswith(b"\x89PNG")
    first = Path("shop.html").read_bytes()
    assert "add --replace" in cli("report").stderr
    assert cli("report", "shop", "--replace").exit_code == 0
    assert Path("shop.html").read_bytes() == first


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"out": "baskets.csv", "replace": True}, "part of the input"),
        ({"out": "robustsql.duckdb", "replace": True}, "is the workspace"),
        ({"out": "report.pdf"}, "End `out` with one of .html"),
        ({"out": "nowhere/report.html"}, "no folder"),
        ({"charts": "baskets.csv"}, "Cannot make the folder"),
        ({"charts": "."}, "shop-items.png exists"),
        ({"run": "shpo"}, "Did you mean 'shop'"),
    ],
)
def test_a_refusal_writes_nothing(options, message):
    mine(run="shop")
    Path("shop-items.png").write_text("mine")
    before = {file: file.read_bytes() for file in Path().iterdir()}
    with pytest.raises(RobustSQLError, match=message):
        robustsql.report(**options)
    assert {file: file.read_bytes() for file in Path().iterdir()} == before


def test_a_report_needs_only_to_read_the_workspace():
    run = mine()
    Path("baskets.csv").unlink()
    with duckdb.connect("robustsql.duckdb", read_only=True):
        assert page_of(run).rows("rules")


def test_the_demo_replaces_only_a_report():
    run = mine(run="shop")
    Path("shop.html").write_text("<p>My own page</p>")
    with pytest.raises(RobustSQLError, match="not a report"):
        write_reports([run], Path())
    assert Path("shop.html").read_text() == "<p>My own page</p>"
