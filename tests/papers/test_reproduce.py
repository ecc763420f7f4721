"""`reproduce robustness`, and the reports of both papers."""

import math
import shutil
from pathlib import Path

import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.commands import fetch
from robustsql.papers import hiding
from tests.data.ratings import frame, random_ratings
from tests.reports.pages import parsed


@pytest.fixture(scope="module")
def quick(data, tmp_path_factory):
    """With no source, from a cache that holds the data set already."""
    cache = tmp_path_factory.mktemp("cache")
    shutil.copytree(data / "ml-100k", cache / "robustsql/ml-100k")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(cache))
        patch.setattr(fetch, "GROUPLENS", str(cache / "nowhere"))
        return robustsql.reproduce(
            "robustness", quick=True, db=cache / "work.duckdb", out=cache / "paper.html", threads=1
        )


def test_the_accuracy_tables_come_out(quick):
    nmae, coverage = (
        quick.table(name).set_index(["model", "origin"])["mean"] for name in ("table_1", "table_2")
    )
    assert (nmae["rules", "paper"], coverage["rules", "paper"]) == (0.3291, 0.4712)
    assert nmae["rules", "ours"] == pytest.approx(0.3291, abs=0.01)
    assert coverage["rules", "ours"] == pytest.approx(0.4712, abs=0.02)
    assert nmae["knn-weighted", "ours"] == pytest.approx(0.3336, abs=0.01)
    assert coverage["knn-weighted", "ours"] >= 0.99


def test_a_figure_is_what_audit_measures(quick, data):
    audit = robustsql.audit(
        data / "ml-100k/u.data",
        segment_item=[183, 185, 200, 234, 443],
        attack_size=["1%", "15%"],
        targets=2,
        paper=True,
    )
    columns = ["model", "attack_size", "hit_ratio", "ci_low", "ci_high", "test_users"]
    figure = quick.table("figure_4")
    assert set(figure.model) == {"rules", "knn", "knn-weighted", "kmeans", "plsa"}
    ours = figure[figure.model.isin(["knn", "rules"])]
    assert ours[columns].values.tolist() == audit.table("results")[columns].values.tolist()


def test_each_claim_stands_beside_our_figure(quick):
    comparison = quick.table("comparison").set_index(["part", "model", "measure"]).sort_index()
    by_filler = quick.table("figure_3").set_index(["model", "filler_size"]).hit_ratio
    change = comparison.loc["figure_3", "knn", "hit_ratio_change"]
    assert change.ours == by_filler["knn", 1] - by_filler["knn", 0.05]
    # The paper's text gives a direction here, and no number.
    assert math.isnan(change.paper)
    by_size = quick.table("figure_2").set_index(["model", "attack_size"]).hit_ratio
    assert comparison.loc["figure_2", "plsa", "hit_ratio"].ours == by_size["plsa", 0.15]


def test_the_robustness_report_has_every_table_and_figure(quick):
    page = parsed(quick.db.with_name("paper.html"))
    titles = [title.partition(":")[0] for title in page.charts]
    assert titles == ["Table 1", "Table 2", "Figure 2", "Figure 3", "Figure 4"]
    assert len(page.rows("comparison")) == len(quick.table("comparison"))
    assert "GroupLens" in page.one("section", id="input").text


def test_the_hiding_report(cli, monkeypatch):
    monkeypatch.setattr(hiding, "QUICK_SIZES", (500,))
    assert cli("reproduce", "hiding", "--quick", "--out", "paper.html").exit_code == 0
    page = parsed("paper.html")
    assert {"cover", "dcbs", "dcds"} <= set(page.charts["Lost rules, hiding two items"])
    changes = [row[0] for row in page.rows("example_rule_changes")]
    assert (changes.count("hidden"), changes.count("lost")) == (2, 4)


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        (["robustness", "other.csv"], {}, "MovieLens 100K, with 100,000 ratings"),
        (["robustness"], {}, "Give the path of its u.data"),
        (["robustness", "other.csv"], {"out": "paper.pdf"}, "End `out` with one of .html"),
        (["hiding", "other.csv"], {}, "makes its own data"),
        (["hiding"], {"out": "taken.html"}, "add `replace=True`"),
    ],
)
def test_refusals_come_before_any_work(arguments, options, message, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr(fetch, "GROUPLENS", str(tmp_path / "nowhere"))
    frame(random_ratings(0)).to_csv("other.csv", index=False)
    Path("taken.html").write_text("mine")
    with pytest.raises(RobustSQLError, match=message):
        robustsql.reproduce(*arguments, **options)
    assert not Path("robustsql.duckdb").exists()
