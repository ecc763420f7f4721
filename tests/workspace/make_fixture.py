"""Makes the fixture of the current workspace format: python -m tests.workspace.make_fixture

Run it once, when the format's number goes up. The fixtures of earlier formats never change.
"""

import gzip
import json
import tempfile
from contextlib import chdir
from pathlib import Path

import robustsql
from robustsql.workspace.connect import FORMAT_VERSION
from tests.workspace.helpers import fetch

FIXTURES = Path(__file__).parent / "fixtures"
# Unlike hash(), md5 is the same in every DuckDB.
DIGEST = "select count(*), md5(string_agg(t::varchar, '' order by t::varchar)) from {} as t"


def make_runs():
    # DataFrames keep the paths of this machine out of the recorded SQL.
    made = {"db": "generated.duckdb"}
    baskets = robustsql.generate("baskets", baskets=200, items=20, **made).table("baskets")
    ratings = robustsql.generate("ratings", users=40, items=30, **made).table("ratings")
    robustsql.mine(baskets, min_support=0.3)
    robustsql.audit(ratings, model="knn", targets=2, test_users=5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        make_runs()
        expected = {}
        listing = "select table_schema, table_name from information_schema.tables order by all"
        for run, table in fetch(listing):
            if run != "_robustsql":
                (expected.setdefault(run, {})[table],) = fetch(DIGEST.format(f"{run}.{table}"))
        packed = gzip.compress(Path("robustsql.duckdb").read_bytes(), mtime=0)
    with (FIXTURES / f"workspace_{FORMAT_VERSION}.duckdb.gz").open("xb") as file:
        file.write(packed)
    (FIXTURES / f"workspace_{FORMAT_VERSION}.json").write_text(
        json.dumps(expected, indent=1) + "\n"
    )
