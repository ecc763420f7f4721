import os
from pathlib import Path

import pytest
from click.testing import CliRunner

from robustsql.cli import main
from robustsql.mining.itemsets import masks, pairs


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    """Each test gets its own default workspace."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets, which may not be redistributed with the project."""
    folder = os.environ.get("ROBUSTSQL_DATA")
    if not folder:
        pytest.skip(
            "Set ROBUSTSQL_DATA to the folder of real data sets (see docs/architecture.md)."
        )
    assert Path(folder).is_dir(), f"ROBUSTSQL_DATA names {folder}, which is not a folder"
    return Path(folder).absolute()


@pytest.fixture
def cli():
    """Runs a command line in this process, and returns its exit_code, stdout and stderr."""
    return lambda *words, **how: CliRunner().invoke(
        main, [str(word) for word in words], catch_exceptions=False, **how
    )


@pytest.fixture(params=["masks", "item bitmaps", "pair bitmaps"])
def kernel(request, monkeypatch):
    """Runs a test once with each way of counting support."""
    if request.param != "masks":
        monkeypatch.setattr(masks, "MOST_ITEMS", 0)
        cost = 10**9 if request.param == "item bitmaps" else 0
        monkeypatch.setattr(pairs, "WORDS_PER_LISTED_PAIR", cost)
