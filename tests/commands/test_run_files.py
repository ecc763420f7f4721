from pathlib import Path

import pytest

import robustsql
from robustsql import RobustSQLError
from tests.workspace.helpers import BASKETS, ROOT, mine, statuses

MINE = 'command = "mine"\nsource = "baskets.csv"\n'


def run_file(text, name="study/job.toml"):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    (path.parent / "baskets.csv").write_text(BASKETS)
    return path


def test_a_file_gives_what_the_function_gives_with_paths_beside_the_file():
    path = run_file(f'\ufeff{MINE}min-count = 1\nmin_confidence = "50%"\ndb = "out.duckdb"')
    run = robustsql.run(path)
    assert run.db == Path("study/out.duckdb").absolute()
    assert run.table("rules").equals(mine().table("rules"))


def test_a_file_of_names_is_beside_the_file_too():
    path = run_file(f'{MINE}names = "names.csv"')
    (path.parent / "baskets.csv").write_text("order,item\n1,x\n")
    (path.parent / "names.csv").write_text("item,name\nx,Tea\n")
    assert list(robustsql.run(path).table("item_names")["name"]) == ["Tea"]


def test_flags_take_the_place_of_the_files_values_and_only_those_given(cli):
    path = run_file(f'{MINE}run = "a"\nreplace = true\nformat = "json"\ndb = "out.duckdb"')
    for _ in range(2):
        assert cli("run", path, "--run", "b", "--db", "here.duckdb").stdout.startswith("[")
    assert statuses("here.duckdb") == {"b": "finished"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('source = "baskets.csv"', "names no command"),
        ('command = "mien"', "Did you mean 'mine'"),
        ('command = "mine"', "source"),
        ('command = "mine"\nsource = 3', "source must be"),
        (f"{MINE}min_suport = 0.1", "Did you mean 'min_support'"),
        (f"{MINE}min_support = 5", "a share above 0"),
        (f"{MINE}min_support = [0.1]", "a share above 0"),
        (f"{MINE}min_support = 0.1\nmin_count = 2", "not both"),
        (f"{MINE}min_count = 1\nmin-count = 2", "twice"),
        (f'{MINE}rules = "no"', "true or false"),
        (f"{MINE}min_support = 5%", "not TOML.*line 3"),
    ],
)
def test_a_bad_file_is_refused_before_any_work(text, cause):
    with pytest.raises(RobustSQLError, match=f"job.toml: .*{cause}"):
        robustsql.run(run_file(text))
    assert not list(Path().rglob("*.duckdb"))


def test_a_missing_file_is_named():
    with pytest.raises(RobustSQLError, match=r"gone\.toml: No such file"):
        robustsql.run("gone.toml")


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/*.toml")), ids=lambda path: path.name)
def test_each_example_is_valid(cli, path):
    Path("demo").mkdir()
    result = cli("run", run_file(path.read_text(), f"examples/{path.name}"), "--check")
    assert result.exit_code == 0, result.stderr
    assert not list(Path().rglob("*.duckdb"))
