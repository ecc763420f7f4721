"""The `fetch` command, against a loopback server that stands in for GroupLens."""

import io
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

import robustsql
from robustsql import RobustSQLError
from robustsql.commands import fetch as fetching

SMALL = "ml-latest-small"
RATINGS = "userId,movieId,rating,timestamp\n1,1,5.0,10\n1,2,0.5,11\n2,1,3.0,12\n"


def archive(files, folder=SMALL):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, text in files.items():
            zipped.writestr(f"{folder}/{name}", text)
    return content.getvalue()


@pytest.fixture(autouse=True)
def served(monkeypatch, tmp_path):
    """What the server holds, by path. Each file is served once."""
    files = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path not in files:
                self.send_error(404)
                return
            self.send_response(200)
            self.end_headers()
            self.wfile.write(files.pop(self.path))

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setattr(fetching, "GROUPLENS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield files
        server.shutdown()


def test_downloads_once_shows_the_terms_and_prints_only_the_path(served, cli, tmp_path):
    served[f"/{SMALL}.zip"] = archive({"ratings.csv": RATINGS, "README.txt": "", "tags.csv": ""})
    path = tmp_path / "cache" / "robustsql" / SMALL / "ratings.csv"
    for _ in range(2):
        result = cli("fetch", SMALL)
        assert (result.exit_code, result.stdout) == (0, f"{path}\n")
        assert "Commercial use needs their permission" in result.stderr
    assert path.read_text() == RATINGS
    assert {file.name for file in path.parent.iterdir()} == {"ratings.csv", "README.txt"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "404"),
        (b"<html>Sign in</html>", "not a zip file"),
        (archive({"ratings.csv": RATINGS})[:-30], "not a zip file"),
        (archive({"movies.csv": ""}), "holds no ratings.csv"),
        (archive({"ratings.csv": "<html>"}), "cannot be read as ratings"),
        (archive({"ratings.csv": RATINGS.replace("5.0", "10")}), "not five stars"),
        (archive({"ratings.csv": RATINGS * 1000}), "too large"),
    ],
    ids=["missing", "page", "cut short", "no ratings", "not ratings", "scale", "huge"],
)
def test_a_bad_download_is_refused_and_not_cached(served, monkeypatch, content, message):
    monkeypatch.setattr(fetching, "MOST_BYTES", 10_000)
    if content:
        served[f"/{SMALL}.zip"] = content
    with pytest.raises(RobustSQLError, match=f"{message}.*`source`"):
        robustsql.fetch(SMALL)
    assert not Path("cache").exists()


def test_a_local_zip_file_or_a_mirror(served):
    served["/mirror.zip"] = archive({"ratings.csv": RATINGS})
    Path("copy.zip").write_bytes(served["/mirror.zip"])
    for cache, source in [("a", "copy.zip"), ("b", f"{fetching.GROUPLENS}/mirror.zip")]:
        assert robustsql.fetch(SMALL, source=source, cache=cache).read_text() == RATINGS


@pytest.mark.parametrize("name", ["ml-100k", SMALL])
def test_the_real_data_passes_from_a_folder(data, name):
    path = robustsql.fetch(name, source=data / name)
    assert path.read_bytes() == (data / name / path.name).read_bytes()


def test_a_partial_copy_is_refused_and_so_is_a_damaged_cache(served):
    served["/ml-1m.zip"] = archive({"ratings.dat": "1::1::5::10\n2::1::1::11\n"}, "ml-1m")
    with pytest.raises(RobustSQLError, match="2 ratings, not 1,000,209"):
        robustsql.fetch("ml-1m")
    served[f"/{SMALL}.zip"] = archive({"ratings.csv": RATINGS})
    robustsql.fetch(SMALL).write_text("")
    with pytest.raises(RobustSQLError, match="Delete it"):
        robustsql.fetch(SMALL)


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(RobustSQLError, match="Did you mean 'ml-100k'"):
        robustsql.fetch("ml100k")
