"""The manual's examples run, and its references match the code."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import robustsql
from robustsql.cli import COMMANDS
from tests import reference

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.fixture(scope="module")
def demo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        robustsql.demo()
    return folder


@pytest.fixture
def after_the_demo(demo_folder):
    shutil.copytree(demo_folder, ".", dirs_exist_ok=True)
    shutil.copytree(ROOT / "examples", "examples")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "(?:sh|python)")], ids=lambda page: page.name
)
def test_the_examples_run(page, after_the_demo, request):
    commands = "".join(blocks(page, "sh"))
    if "data/" in commands:
        Path("data").symlink_to(request.getfixturevalue("data"))
    python = shlex.quote(sys.executable)
    script = f'set -exo pipefail\nrobustsql() {{ {python} -m robustsql "$@"; }}\n{commands}'
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}

    done = subprocess.run(["bash", "-c", script], env=environment, capture_output=True, text=True)

    assert done.returncode == 0, done.stderr[-2000:]
    exec("".join(blocks(page, "python")), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(cli, command):
    assert re.search(r"Examples?:\n.*robustsql ", cli(command, "--help").stdout)


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference.commands_page(), "make docs"


def test_the_typed_stub_is_current():
    assert reference.STUB.read_text("utf-8") == reference.stub(), "make docs"


def test_the_table_reference_is_current(after_the_demo):
    assert (ROOT / "docs/tables.md").read_text("utf-8") == reference.tables_page(), "make docs"
