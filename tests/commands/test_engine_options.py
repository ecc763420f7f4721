"""What is refused before Spark starts, and that DuckDB's runs know nothing of it."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.commands.run import read_run_file
from robustsql.engine.folders import Folder
from tests.mining import oracle as baskets

ON_SPARK = {"engine": "spark", "location": "lake"}


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        ("a.parquet", {"location": "lake"}, '`location` needs `engine="spark"`'),
        ("a.parquet", {"engine": "spark"}, "give `location` or `schema`"),
        ("a.parquet", {**ON_SPARK, "threads": 2}, '`threads` needs `engine="duckdb"`'),
        ("a.parquet", {**ON_SPARK, "run": "a b"}, "`run` is a letter"),
        ("a.parquet", {**ON_SPARK, "run": "a__b"}, "single _"),
        ("a.parquet", {**ON_SPARK, "location": "s3a://me:secret@b/x"}, "hold no password"),
        ("a.parquet", {**ON_SPARK, "spark": "locl[2]"}, "`spark` must be a URL such as"),
        ("a.parquet", ON_SPARK, "no file or folder"),
        ("a.parquet", {**ON_SPARK, "location": "la*ke"}, r"misread the \*"),
        ("shop.lines", {**ON_SPARK, "names": "names.csv"}, "names.csv cannot be read"),
        ("lines/", {**ON_SPARK, "location": "lines/runs"}, "inside the source"),
        ("s3a://b/lines/*", {**ON_SPARK, "location": "s3a://b/lines/x"}, "inside the source"),
        ("a.csv.gz", ON_SPARK, "a catalog table, Parquet or a Spark DataFrame"),
        ("postgresql://me:secret@host/shop", ON_SPARK, r"me:\*\*\*@host/shop cannot be read"),
        (pd.DataFrame({"a": [1]}), ON_SPARK, "<DataFrame> cannot be read"),
    ],
)
def test_a_refusal_comes_before_any_work(source, options, message):
    with pytest.raises(RobustSQLError, match=message):
        robustsql.mine(source, **options)

    assert list(Path().iterdir()) == []


def test_other_commands_have_no_engine():
    with pytest.raises(RobustSQLError, match="no inject option 'engine'"):
        robustsql.inject("a.parquet", engine="spark")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark", None)

    with pytest.raises(RobustSQLError, match=r"Install robustsql with \[spark\]"):
        robustsql.mine("shop.lines", **ON_SPARK)


def test_a_run_file_finds_a_folder_beside_itself_and_a_table_anywhere(monkeypatch):
    monkeypatch.setattr("robustsql.engine.options.find_spec", bool)
    Path("jobs").mkdir()
    file = Path("jobs/a.toml")
    file.write_text('command="mine"\nsource="shop.lines"\nengine="spark"\nlocation="lake"')

    _, options = read_run_file(file, {})

    assert (options.source, options.location) == ("shop.lines", "jobs/lake")


@pytest.mark.parametrize(
    ("name", "path", "uri"),
    [
        ("s3a://bucket/runs/", "s3a://bucket/runs", "s3a://bucket/runs"),
        (Path("gs://bucket/runs"), "gs://bucket/runs", "gs://bucket/runs"),
        ("file:/lake/runs", "/lake/runs", "file:/lake/runs"),
    ],
)
def test_a_folder_is_spelled_for_each_engine(name, path, uri):
    assert (Folder.named(name).path, Folder.named(name).uri) == (path, uri)


def test_attaching_a_folder_with_no_run_leaves_no_workspace(cli):
    assert "Cannot read a run" in cli("attach", ".").stderr
    assert list(Path().iterdir()) == []


def test_a_run_on_duckdb_imports_nothing_of_sparks():
    baskets.frame(baskets.parse("xy*2")).to_csv("lines.csv", index=False)
    program = (
        f"import sys; sys.path.insert(0, {str(Path(robustsql.__file__).parent.parent)!r});"
        "import robustsql; robustsql.mine('lines.csv');"
        "print(*sorted({'py4j', 'pyspark', 'sqlglot'} & set(sys.modules)))"
    )

    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\n"
