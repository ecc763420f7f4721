"""The `demo` command."""

from pathlib import Path

import duckdb
import pytest

import robustsql
from robustsql import RobustSQLError

SHOP = Path("demo/shop.duckdb")


def test_the_demo_builds_a_shop_and_can_run_again(cli):
    result = cli("demo")
    assert result.exit_code == 0
    assert "Where to look next" in result.stderr
    assert result.stderr.endswith("demo/demo_hide.html\n")
    assert "falafel" in Path("demo/demo_mine.html").read_text(encoding="utf-8")
    with duckdb.connect(SHOP, read_only=True) as shop:
        ratings, lines = shop.sql("from ratings").df(), shop.sql("from order_lines").df()
    assert list(ratings) == ["user_id", "item", "rating"]
    assert list(lines) == ["order_id", "item"]
    assert set(ratings.user_id) == set(range(1, 301))
    assert {"whole milk", "butter", "coffee"} <= set(lines.item) == set(ratings.item)

    before = SHOP.read_bytes()
    runs = robustsql.demo()
    assert SHOP.read_bytes() == before
    rules = runs["mine"].table("rules")
    assert (("cereal",), ("whole milk",)) in zip(
        map(tuple, rules.antecedent), map(tuple, rules.consequent), strict=True
    )
    assert [run.name for run in runs.values()] == ["demo_mine", "demo_audit", "demo_hide"]
    knn = runs["audit"].table("worst_cases").set_index("model").loc["knn"]
    assert knn.hit_ratio > knn.clean_hit_ratio
    assert set(runs["hide"].table("edits").item_id) == {"whole milk"}
    assert list(runs["hide"].table("side_effects").hiding_failures) == [0]


@pytest.mark.parametrize("is_database", [True, False])
def test_a_file_of_the_users_own_is_left_alone(is_database):
    SHOP.parent.mkdir()
    if is_database:
        with duckdb.connect(SHOP) as own:
            own.execute(
                "create table order_lines as select 1 a; create table ratings as select 1 a"
            )
    else:
        SHOP.write_text("notes")
    before = SHOP.read_bytes()
    with pytest.raises(RobustSQLError, match="another `folder`"):
        robustsql.demo()
    assert SHOP.read_bytes() == before


def test_a_run_of_the_users_own_is_left_alone():
    Path("own.csv").write_text("basket,item\n1,x\n1,y\n")
    own = robustsql.mine("own.csv", run="demo_mine")
    with pytest.raises(RobustSQLError, match="did not make"):
        robustsql.demo()
    assert len(own.table("itemsets")) == 3
