"""Reads a query that the user wrote: whether it could write, and which files it names.

No setting of DuckDB forbids writing files and still allows reading them. So the parser finds the
table functions that a query calls, and one that is not known to read is refused.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

import duckdb

from robustsql.engine import templates
from robustsql.engine.session import check_encodable
from robustsql.engine.values import UserSQL
from robustsql.errors import RobustSQLError

ONLY_READING = "The query must be one SELECT, and may only read: robustsql never changes your data."
_FILE_READER = re.compile(r"read_\w+|\w+_scan|st_read")
_READER = re.compile(
    rf"{_FILE_READER.pattern}|(duckdb|pragma|parquet)_\w+|(postgres|mysql|sqlite)_query|glob"
    r"|sniff_csv|range|generate_series|unnest|repeat(_row)?|json_(each|tree)|summary|query_table"
    r"|histogram(_values)?"
)
_TOKEN = re.compile(r""""(?:[^"]|"")*"|[eE]?'(?:[^']|'')*'|(\$\w*\$).*?\1|\w+|.""", re.DOTALL)
_BEFORE_ALIASES = ("as", "with", ")")
_FILE_NAME = re.compile(r".*\.\w+")

Catalog = duckdb.DuckDBPyConnection | duckdb.DuckDBPyRelation


@dataclass(frozen=True)
class _Token:
    start: int
    text: str

    @property
    def name(self) -> str:
        """The text without its quotes."""
        quote = self.text[0]
        return self.text[1:-1].replace(quote * 2, quote) if quote in "'\"" else self.text


def checked_query(connection: duckdb.DuckDBPyConnection, query: str) -> UserSQL:
    """The query as a subquery, the one place where DuckDB lets no INSERT or COPY hide in a CTE."""
    check_encodable(query)
    try:
        connection.extract_statements(query)
    except duckdb.Error as error:
        raise RobustSQLError(str(error).splitlines()[0]) from error
    tokens = _tokens(query)
    while tokens and tokens[-1].text == ";":
        query = query[: tokens.pop().start]
    # The line break ends a trailing comment.
    subquery = UserSQL(f"select * from (\n{query.strip()}\n)")
    try:
        connection.extract_statements(subquery.text)
    except duckdb.Error:
        raise RobustSQLError(ONLY_READING) from None
    definitions = _definitions(connection, subquery.text, with_temporary=False)
    for text in (subquery.text, *(text for _, text in definitions)):
        for name in _table_functions(connection, text) - {name for name, _ in definitions}:
            if not _READER.fullmatch(name):
                raise RobustSQLError(f"{name}() is no table function that reads. {ONLY_READING}")
    _check_sequences(connection, [subquery.text, *(text for _, text in definitions)])
    return subquery


def _check_sequences(connection: duckdb.DuckDBPyConnection, texts: list[str]) -> None:
    """A scalar function can write only to a sequence."""
    if not _fetch(connection, "has_sequences")[0][0]:
        return
    changing = {name for (name,) in _fetch(connection, "changing_functions")}
    for text in texts:
        tokens = _tokens(text)
        if any(tokens[at].name.lower() in changing for at, _ in _calls(text, tokens)):
            raise RobustSQLError(ONLY_READING)


def file_patterns(catalog: Catalog, query: str) -> set[str]:
    """What may be a file, or a pattern of files, in a query or in the views and macros it uses."""
    found: set[str] = set()
    for text in (query, *(text for _, text in _definitions(catalog, query, with_temporary=True))):
        tokens = _tokens(text)
        found.update(each.name for each in tokens if _FILE_NAME.fullmatch(each.name))
        # DuckDB reads the table sales.csv as a file too.
        dotted = zip(tokens, tokens[1:], tokens[2:], strict=False)
        found.update(f"{stem.name}.{end.name}" for stem, dot, end in dotted if dot.text == ".")
        for at, call in _calls(text, tokens):
            if _FILE_READER.fullmatch(tokens[at].name.lower()):
                found.update(_first_argument(call[len(tokens[at].text) :]))
    return found


def words_of(query: str) -> set[str]:
    """The names and keywords of a query, in lower case."""
    return {each.name.lower() for each in _tokens(query)}


def _first_argument(arguments: str) -> list[str]:
    """A file's name may be worked out, as in read_csv('sales' || '.csv')."""
    with suppress(duckdb.Error), duckdb.connect(config={"enable_external_access": False}) as empty:
        tokens = _tokens(arguments)
        ends = (each for each, depth in zip(tokens, _depths(tokens), strict=True) if depth == 1)
        end = next((each.start for each in ends if each.text == ","), len(arguments) - 1)
        expression = UserSQL(arguments[tokens[0].start + 1 : end])
        ((value,),) = _fetch(empty, "value", expression=expression)
        return list(map(str, value if isinstance(value, list) else [value]))
    return []


def _definitions(catalog: Catalog, query: str, with_temporary: bool) -> list[tuple[str, str]]:
    """The name and the SELECT of each view and macro that a query may reach."""
    unused = _listed(catalog, "views", with_temporary=with_temporary)
    reached: list[tuple[str, str]] = []
    pending, has_macros = [query], False
    while pending:
        words = words_of(pending.pop())
        # Listing the macros takes ten times as long as the rest.
        if "(" in words and not has_macros:
            unused, has_macros = unused + _listed(catalog, "macros"), True
        for name, text in [each for each in unused if each[0] in words]:
            unused.remove((name, text))
            # A view's text is the statement that made it.
            body = next(each.start for each in _tokens(text) if each.text.lower() == "as")
            reached.append((name, text[body + len("as") :]))
            pending.append(reached[-1][1])
    return reached


def _listed(catalog: Catalog, template: str, **params: object) -> list[tuple[str, str]]:
    """A relation has no way to its connection, but can be asked for any value there."""
    query = UserSQL(templates.render(f"engine/queries/{template}", params))
    one_row = catalog.sql("select 1") if isinstance(catalog, duckdb.DuckDBPyConnection) else catalog
    pairs = templates.render("engine/queries/pairs", {"query": query})
    ((found,),) = one_row.limit(0).count("*").project(pairs).fetchall()
    return [(name, text) for name, text in found or ()]


def _table_functions(connection: duckdb.DuckDBPyConnection, query: str) -> set[str]:
    tree = _tree(connection, query)
    if not tree["error"]:
        return set(_called_in(tree))
    # A PIVOT has no tree. There, whatever is not known as another kind of name is taken for one.
    tokens = _tokens(query)
    names = {
        tokens[at].name.lower()
        for at, _ in _calls(query, tokens)
        if re.search(r"\w", tokens[at].text) and tokens[at - 1].text.lower() not in _BEFORE_ALIASES
    }
    return names - {name for (name,) in _fetch(connection, "scalar_names")}


def _tree(connection: duckdb.DuckDBPyConnection, query: str) -> Any:
    return json.loads(_fetch(connection, "syntax_tree", query=query)[0][0])


def _called_in(node: object) -> Iterator[str]:
    if isinstance(node, dict):
        if node.get("type") == "TABLE_FUNCTION":
            yield node["function"].get("function_name", "").lower()
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _called_in(child)


def _calls(query: str, tokens: list[_Token]) -> Iterator[tuple[int, str]]:
    """The place of each token that a bracket follows, and its text to the end of that bracket."""
    depths = _depths(tokens)
    for at, (token, following) in enumerate(pairwise(tokens)):
        if following.text == "(":
            ends = (place for place in range(at + 1, len(tokens)) if depths[place] == depths[at])
            yield at, query[token.start : tokens[next(ends, -1)].start + 1]


def _depths(tokens: list[_Token]) -> list[int]:
    """How many brackets are open after each token."""
    return list(accumulate((each.text in "([{") - (each.text in ")]}") for each in tokens))


def _tokens(query: str) -> list[_Token]:
    """DuckDB says where each starts, in bytes, and not where it ends."""
    encoded = query.encode()
    starts = [at for at, kind in duckdb.tokenize(query) if kind != duckdb.token_type.comment]
    lengths = (len(encoded[start:end].decode()) for start, end in pairwise([0, *starts]))
    matches = (_TOKEN.match(query, start) for start in accumulate(lengths))
    return [_Token(each.start(), each[0]) for each in matches if each]


def _fetch(connection: duckdb.DuckDBPyConnection, template: str, **params: object) -> list[Any]:
    return connection.execute(templates.render(f"engine/queries/{template}", params)).fetchall()
