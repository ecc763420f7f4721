"""Turns a file's bytes into text, and back."""

import bz2
import codecs
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any

from robustsql.errors import RobustSQLError

CHUNK_SIZE = 1 << 20
# Other encodings cannot be told from Windows-1252 by a few product names.
DETECTED_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
UNPACKING_ERRORS = (EOFError, lzma.LZMAError, zipfile.BadZipFile, zlib.error)


def open_bytes(path: Path, mode: str = "rb") -> IO[bytes]:
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if not name.startswith("__MACOSX")]
            if len(names) != 1:
                raise RobustSQLError(f"{path} does not hold just one file. Unpack it first.")
            return archive.open(names[0])
    stream: IO[bytes] = OPENERS.get(path.suffix.lower(), open)(path, mode)
    return stream


def open_text(path: Path, encoding: str, mode: str = "r", newline: str | None = None) -> IO[str]:
    return TextIOWrapper(open_bytes(path, f"{mode}b"), encoding, newline=newline)


def encoding_of(path: Path) -> str:
    with open_bytes(path) as stream:
        chunks = iter(partial(stream.read, CHUNK_SIZE), b"")
        telling = next((chunk for chunk in chunks if not _is_plain_ascii(chunk)), None)
    if telling is None:
        return "utf-8"
    import chardet

    found = chardet.detect(telling, max_bytes=CHUNK_SIZE, include_encodings=DETECTED_ENCODINGS)
    return codecs.lookup(found["encoding"] or "utf-8").name


def _is_plain_ascii(chunk: bytes) -> bool:
    """In UTF-16, every other byte of such text is 0."""
    return chunk.isascii() and 0 not in chunk[:2]
