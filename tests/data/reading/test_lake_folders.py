"""A lake's Parquet files hold deleted rows, so they are never read as plain files."""

from pathlib import Path

import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.engine import lakes
from tests.mining.oracle import frame, parse


def test_a_delta_table_with_only_a_checkpoint_is_known():
    Path("sales/_delta_log").mkdir(parents=True)
    Path("sales/_delta_log/00000000000000000010.checkpoint.parquet").touch()
    frame(parse("xy*2")).to_parquet("sales/part-0.parquet")

    with pytest.raises(RobustSQLError, match="Delta format"):
        robustsql.mine("sales/*.parquet")


def test_a_table_on_disk_is_known_whatever_its_folder_is_called():
    Path("version=2/_delta_log").mkdir(parents=True)
    Path("version=2/_delta_log/00000000000000000000.json").touch()
    frame(parse("xy*2")).to_parquet("version=2/part-0.parquet")

    with pytest.raises(RobustSQLError, match="Delta format"):
        robustsql.mine("version=2/*.parquet")


def test_a_table_among_plain_folders_is_found_with_a_look_into_one_partition():
    looked_in = []

    def listing(folder, pattern):
        looked_in.append(folder)
        return ["log"] if (folder, pattern) == ("s3://lake/b", lakes.MARKERS["Delta"]) else []

    files = [f"s3://lake/{table}/day={day}/0.parquet" for table in "abc" for day in range(9)]
    with pytest.raises(RobustSQLError, match="s3://lake/b is a table in the Delta format"):
        lakes.refuse_parts(files, listing, "")
    assert {folder for folder in looked_in if "=" in folder} == {"s3://lake/a/day=0"}


def test_a_table_in_a_store_is_known_by_a_name_like_a_partition():
    def listing(folder, pattern):
        return (
            ["log"] if (folder, pattern) == ("s3://lake/env=live", lakes.MARKERS["Delta"]) else []
        )

    with pytest.raises(RobustSQLError, match="env=live is a table in the Delta format"):
        lakes.refuse_parts(["s3://lake/env=live/day=1/0.parquet"], listing, "")


def test_a_file_url_is_its_path():
    frame(parse("xy*2")).to_parquet("my lines.parquet")

    assert len(robustsql.mine(Path("my lines.parquet").absolute().as_uri()).table("rules")) == 2
