"""Real servers on loopback, for `make test-connectors`.

DuckDB's extensions come from PyPI here, and those builds load only in the DuckDB that the job pins.
"""

import os
import shutil
import socket
import subprocess
import tempfile
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import duckdb
import pytest

PASSWORD = "s3cr@t/'x"


@pytest.fixture(scope="session", autouse=True)
def extensions(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        for name in [each for each in os.environ if each.lower().endswith("_proxy")]:
            patch.delenv(name)
        with duckdb.connect() as connection:
            for name in ("postgres_scanner", "sqlite_scanner", "httpfs"):
                (build,) = Path(str(files(f"duckdb_extension_{name}"))).rglob("*.duckdb_extension")
                connection.install_extension(str(build))
        yield


@dataclass
class Postgres:
    port: int
    programs: Path

    def url(self, password=PASSWORD):
        return f"postgresql://ann:{password}@127.0.0.1:{self.port}/postgres"

    def run(self, statements):
        address = f"host=127.0.0.1 port={self.port} user=ann dbname=postgres"
        command = [self.programs / "psql", address, "-qAtc", statements]
        return subprocess.check_output(command, env={"PGPASSWORD": PASSWORD}, text=True).strip()


@pytest.fixture(scope="session")
def postgres():
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    assert any(found), "Install PostgreSQL's server: its initdb was not found."
    programs = Path(next(filter(None, found))).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:

        def run(program, *words):
            command = [programs / program, "-D", "data", *words]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            for path in (folder, Path(folder, "password")):
                shutil.chown(path, user)
        run("initdb", "-U", "ann", "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-sync")
        run("pg_ctl", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}", "-w", "start")
        try:
            yield Postgres(port, programs)
        finally:
            run("pg_ctl", "-m", "immediate", "stop")
