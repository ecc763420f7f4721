"""Reads a URL, and keeps its secrets out of everything that is shown or recorded."""

import re
from urllib.parse import quote, unquote

MASK = "***"
DATABASE_TYPES = {
    **dict.fromkeys(("postgres", "postgresql"), "postgres"),
    **dict.fromkeys(("mysql", "mariadb"), "mysql"),
}
# The extension through which DuckDB reads each kind of object store.
STORE_EXTENSIONS = {
    **dict.fromkeys(("http", "https", "s3", "s3a", "s3n", "gs", "gcs", "r2"), "httpfs"),
    **dict.fromkeys(("az", "azure", "abfss"), "azure"),
}

# A password may hold "@" or "/" unescaped, so it runs to the last "@" before any parameter.
_LOGIN = re.compile(
    r"(?!https?://[^/]*:\d+/)(?P<start>[\w+:]+://[^:/?]*:)(?P<password>(?:(?!\?\w+=).)*)(?P<end>@.*)",
    re.S,
)
_SECRET_PARAMETER = re.compile(
    r"([?&;][\w-]*(?:pass|pwd|secret|token|key|sig|credential|auth)[\w-]*=)([^&]*)", re.IGNORECASE
)
# How libpq and MySQL are addressed without a URL.
_KEYWORDS = re.compile(r"(^|[\s:;])(host|dbname|database|user|password|pwd)=.*[\s;]\w+=")


def is_url(source: str) -> bool:
    return re.match(r"[a-z][\w+:]+://", source, re.IGNORECASE) is not None


def is_connection_string(source: str) -> bool:
    return _KEYWORDS.search(source) is not None


def scheme(url: str) -> str:
    """The scheme, without the driver that SQLAlchemy adds to it."""
    return url.partition("://")[0].partition("+")[0].lower()


def local_path(url: str) -> str | None:
    """The file that a URL such as sqlite:///shop.db names."""
    if url.lower().startswith("file:///"):
        return unquote(url[len("file://") :])
    is_file = scheme(url) in ("sqlite", "duckdb") and is_url(url)
    return url.partition("://")[2].removeprefix("/") if is_file else None


def escaped(url: str) -> str:
    """The same address, spelled so that no driver takes part of the password for the host."""
    url = f"{scheme(url)}://{url.partition('://')[2]}"
    if login := _LOGIN.fullmatch(url):
        url = login["start"] + _percent_encoded(login["password"]) + login["end"]
    if scheme(url) in DATABASE_TYPES:
        url = _SECRET_PARAMETER.sub(lambda found: found[1] + _percent_encoded(found[2]), url)
    return url


def redacted(url: str) -> str:
    if login := _LOGIN.fullmatch(url):
        url = login["start"] + MASK + login["end"]
    return _SECRET_PARAMETER.sub(rf"\1{MASK}", url)


def masks(url: str) -> dict[str, str]:
    """What to show for each secret of an escaped URL.

    Each comes with the text around it, so that a password such as "a" does not mask every "a".
    """
    found = {each[0]: each[1] + MASK for each in _SECRET_PARAMETER.finditer(url)}
    if login := _LOGIN.fullmatch(url):
        found[f":{login['password']}@"] = f":{MASK}@"
    return found


def _percent_encoded(secret: str) -> str:
    return quote(unquote(secret), safe="")


def label_of(source: object) -> str:
    """A source as it may be shown and recorded: with no password."""
    if isinstance(source, str) and is_url(source):
        return redacted(source)
    if isinstance(source, str) or hasattr(type(source), "__fspath__"):
        return str(source)
    return f"<{type(source).__name__}>"
