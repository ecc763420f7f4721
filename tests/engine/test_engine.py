from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from robustsql import RobustSQLError
from robustsql.engine import Executor, Name, UserSQL
from robustsql.engine.values import for_template, to_sql
from robustsql.errors import StepError
from robustsql.options import COUNT, PATH, SHARE, SWITCH, Option, text
from robustsql.workspace.connect import open_workspace

QUERY = "workspace/user_query"
ONE = UserSQL("select 1 as n")
HOSTILE = st.text(st.sampled_from("'\"\\;-{}%$?*/\n\0aé中"), max_size=12)


@pytest.fixture
def sql():
    with open_workspace(Path("work.duckdb"), to_write=True) as workspace:
        yield Executor(workspace.session)


def held(sql):
    listing = UserSQL("select table_name from duckdb_tables() where schema_name = 'main'")
    return {name for (name,) in sql.rows(QUERY, query=listing)}


def test_values_and_names_come_back_from_sql_as_they_went_in(sql):
    @settings(max_examples=100, derandomize=True, deadline=None)
    @given(HOSTILE | st.lists(HOSTILE) | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False))
    def round_trip(value):
        name = Name(repr(value))
        query = UserSQL(f"select {name} from (select {to_sql(for_template(value))} as {name})")
        assert sql.value(QUERY, query=query) == value

    round_trip()


@pytest.mark.parametrize("number", [-3, Decimal("-0.5"), -0.25, Fraction(-1, 4)])
def test_a_negative_number_after_a_minus_starts_no_comment(sql, number):
    assert sql.value(QUERY, query=UserSQL(f"select 1 -{to_sql(number)}")) == 1 - number


def test_an_error_carries_its_step_and_its_sql(sql):
    with pytest.raises(StepError, match="missing") as caught:
        sql.keep(QUERY, query=UserSQL("select missing"))
    assert caught.value.step == QUERY
    assert "select missing" in caught.value.sql


def test_only_collected_rows_leave_a_throwaway_block(sql):
    for _ in range(3):
        with sql.throwaway():
            batch = sql.keep(QUERY, "batch", query=ONE)
            total = sql.collect("workspace/all_rows", "total", rows=batch)
    assert (batch.name, total.rows, held(sql)) == ("batch", 3, {"total"})


def test_a_refusal_that_is_caught_leaves_no_setting_and_no_scratch_behind(sql):
    def refuse():
        with sql.throwaway(), sql.joins_as_written():
            sql.scratch(QUERY, query=ONE)
            raise RobustSQLError("Too many.")

    with pytest.raises(RobustSQLError):
        refuse()
    assert sql.value(QUERY, query=UserSQL("select current_setting('disabled_optimizers')")) == ""
    assert held(sql) == set()


def test_a_view_is_kept_only_if_all_that_it_reads_is(sql):
    kept, scratch = sql.keep(QUERY, query=ONE), sql.scratch(QUERY, query=ONE)
    assert sql.view("workspace/all_rows", rows=kept).parents == ("main",)
    assert sql.view("workspace/all_rows", rows=scratch).parents == ("temp", "main")
    assert sql.view(QUERY, query=UserSQL(f"from {scratch}")).parents == ("temp", "main")


def parsed(kind, value):
    option = Option(kind, "", None)
    option.name = "some_option"
    return option.parse(value)


@pytest.mark.parametrize(
    ("given", "share"), [("7%", "7/100"), (0.07, "7/100"), (2 / 3, "2/3"), (" 1e-3 ", "1/1000")]
)
def test_shares_are_exact(given, share):
    assert parsed(SHARE, given) == Fraction(share)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        *((SHARE, each) for each in ("nan", "inf", "1/0", "1e999999999", 5, "-1%", "", True)),
        *((COUNT, each) for each in (0, 1.5, "many", [1], True)),
        (PATH, ""),
        (PATH, 3),
        (SWITCH, "no"),
        (text("NAME"), ""),
    ],
)
def test_a_bad_value_is_refused_with_its_flag(kind, value):
    with pytest.raises(RobustSQLError, match="--some-option must be"):
        parsed(kind, value)
