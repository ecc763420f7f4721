import gzip
import json
from pathlib import Path

import pytest

from robustsql import Run
from robustsql.workspace.connect import FORMAT_VERSION
from tests.workspace.helpers import fetch, mine
from tests.workspace.make_fixture import DIGEST, FIXTURES


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_workspace_of_each_format_opens_whole_and_takes_new_runs(cli, version):
    packed = (FIXTURES / f"workspace_{version}.duckdb.gz").read_bytes()
    Path("robustsql.duckdb").write_bytes(gzip.decompress(packed))
    expected = json.loads((FIXTURES / f"workspace_{version}.json").read_text())
    assert Run.open().name == "audit_1"
    assert mine().name == "mine_2"
    for name, tables in expected.items():
        run = Run.open(name)
        assert sorted(run.tables()) == list(tables)
        assert len(run.table(run.summary.table)) == tables[run.summary.table][0]
        assert {
            table: list(fetch(DIGEST.format(f"{name}.{table}"))[0]) for table in tables
        } == tables
        assert cli("steps", name).exit_code == cli("runs", name, "latest").exit_code == 0


def test_the_file_keeps_the_storage_version_of_duckdb_1_4(cli):
    version = "select tags['storage_version'] from duckdb_databases() where path is not null"
    mine()
    mine()
    assert fetch(version) == [("v1.4.0+",)]
    assert "went from" in cli("drop", "mine_1").stderr
    assert fetch(version) == [("v1.4.0+",)]
