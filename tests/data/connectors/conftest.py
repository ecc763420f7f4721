"""Real servers on loopback, for `make test-connectors`.

DuckDB's extensions come from PyPI here, and those builds load only in the DuckDB that the job pins.
"""

import getpass
import os
import shutil
import socket
import subprocess
import tempfile
import time
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import boto3
import duckdb
import pytest
from moto.server import ThreadedMotoServer

PASSWORD = "s3cr@t/'x"
# Not aws or azure: with those, DuckDB could look for credentials beyond the tests' own.
EXTENSIONS = "postgres_scanner mysql_scanner sqlite_scanner httpfs delta avro iceberg"
START_SECONDS = 60


@pytest.fixture(scope="session", autouse=True)
def extensions(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
        for name in list(os.environ):
            if name.lower().endswith("_proxy") or name.startswith("AWS_"):
                patch.delenv(name)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        with duckdb.connect() as connection:
            for name in EXTENSIONS.split():
                (build,) = Path(str(files(f"duckdb_extension_{name}"))).rglob("*.duckdb_extension")
                connection.install_extension(str(build))
        yield


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@dataclass
class Postgres:
    port: int
    programs: Path

    def url(self, password=PASSWORD):
        return f"postgresql://ann:{password}@127.0.0.1:{self.port}/postgres"

    def client(self, *words):
        """A psql of its own, which reads statements from its standard input."""
        address = f"host=127.0.0.1 port={self.port} user=ann dbname=postgres"
        command = [self.programs / "psql", address, "-qAt", "-v", "ON_ERROR_STOP=1", *words]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        return subprocess.Popen(command, env={"PGPASSWORD": PASSWORD}, **pipes)

    def run(self, statements):
        with self.client("-c", statements) as client:
            output = client.stdout.read().strip()
        assert client.returncode == 0
        return output


@pytest.fixture(scope="session")
def postgres():
    found = [shutil.which("initdb"), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    assert any(found), "Install PostgreSQL's server: its initdb was not found."
    programs = Path(next(filter(None, found))).resolve().parent
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    port = free_port()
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


@dataclass
class MySQL:
    port: int
    socket: Path

    def url(self, database="shop", scheme="mysql"):
        return f"{scheme}://ann:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def run(self, statements, check=True):
        command = ["mariadb", "--no-defaults", f"--socket={self.socket}", "-uroot", "-N"]
        done = subprocess.run(command, input=statements, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done.stdout.strip()


@pytest.fixture(scope="session")
def mysql():
    """MariaDB, which is what Debian has."""
    program = shutil.which("mariadbd", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "Install MariaDB's server and client: mariadbd was not found."
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        server = MySQL(free_port(), Path(folder, "socket"))
        shared = ["--no-defaults", f"--datadir={folder}/data", f"--user={getpass.getuser()}"]
        install = ["--auth-root-authentication-method=normal", "--skip-test-db", "--force"]
        subprocess.run(["mariadb-install-db", *shared, *install], check=True, capture_output=True)
        address = ["--bind-address=127.0.0.1", f"--port={server.port}", f"--socket={server.socket}"]
        command = [program, *shared, *address, "--skip-name-resolve", f"--log-error={folder}/log"]
        with subprocess.Popen(command) as process:
            try:
                deadline = time.monotonic() + START_SECONDS
                while server.run("select 1", check=False) != "1":
                    assert time.monotonic() < deadline, Path(folder, "log").read_text()
                    time.sleep(0.1)
                password = PASSWORD.replace("'", "''")
                server.run(f"grant all on *.* to ann@'127.0.0.1' identified by '{password}'")
                yield server
            finally:
                process.kill()


@pytest.fixture(scope="session")
def bucket(extensions):
    """Puts a file in s3://lake, on a mock of S3. DuckDB has a stored secret with dummy keys."""
    port = free_port()
    server = ThreadedMotoServer("127.0.0.1", port, verbose=False)
    server.start()
    try:
        keys = {"aws_access_key_id": "dummy", "aws_secret_access_key": "dummy"}
        endpoint = f"http://127.0.0.1:{port}"
        client = boto3.client("s3", "us-east-1", endpoint_url=endpoint, **keys)
        client.create_bucket(Bucket="lake")
        with duckdb.connect() as connection:
            connection.execute(f"""
                create persistent secret mock (
                    type s3, provider config, key_id 'dummy', secret 'dummy', region 'us-east-1',
                    endpoint '127.0.0.1:{port}', url_style 'path', use_ssl false
                )
            """)
        yield lambda key, path: client.put_object(Bucket="lake", Key=key, Body=path.read_bytes())
    finally:
        server.stop()
