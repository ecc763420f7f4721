"""What the pages of `audit`, `exposure` and `evaluate` say of their own scope."""

import pandas as pd

import robustsql
from robustsql.auditing.attacks import ATTACKS
from tests.auditing.test_verdict import frozen, tastes
from tests.data.ratings import frame, random_ratings
from tests.reports.pages import page_of


def test_an_audit_says_what_each_attack_is_and_how_little_was_tried():
    attacks = ["random", "bandwagon"]
    run = robustsql.audit(tastes(), model="popular", attack=attacks, targets=2, test_users=10)
    page = page_of(run)

    assert "on 2 targets and 10 test users" in page.one("header").text
    assert all(ATTACKS[name].summary in page.text for name in attacks)
    assert page.text.count("on 2 targets and 10 test users") == 1


def test_the_worst_of_many_rows_shows_on_the_page_and_in_the_terminal(cli):
    tastes().to_csv("bought.csv", index=False)
    sizes = [word for percent in range(4, 100, 4) for word in ("--attack-size", f"{percent}%")]
    options = ["--model", "popular", "--attack", "random", "--target", 30, "--top", 1]

    shown = cli("audit", "bought.csv", *options, *sizes).stdout

    run = robustsql.Run.open()
    worst = run.table("results").hit_ratio.max()
    assert len(run.table("results")) > 20
    assert worst > run.table("results").hit_ratio.min()
    first_row = next(line for line in shown.splitlines() if line.startswith("popular"))
    assert float(first_row.split()[4]) == worst
    assert page_of(run).rows("results")[0][5] == f"{worst:.2%}"


def test_after_a_nuke_it_is_the_losses_that_are_said_to_overlap():
    options = {"attack": "love-hate", "target": 1, "test_users": 10}
    run = robustsql.audit(tastes(), model=["popular", frozen], **options)

    assert "the losses of frozen and popular overlap" in page_of(run).one("header").text


def test_exposure_lists_every_item():
    rows = [(user, item) for user in range(30) for item in (user % 3, *range(user + 3, 700, 30))]
    run = robustsql.exposure(pd.DataFrame(rows, columns=["user_id", "item_id"]), search=False)

    assert len(page_of(run).rows("exposure")) == 700


def test_wrong_calls_are_compared_on_the_ratings_that_all_models_cover():
    rated = frame(random_ratings(1, users=60))
    run = robustsql.evaluate(rated, model=["knn", "rules"], folds=2, min_support="35%", top=0)

    coverage = run.table("accuracy").coverage
    assert coverage.min() < coverage.max()
    assert "ratings that all cover" in page_of(run).one("header").text
