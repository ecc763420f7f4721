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
_FILE_READER = re.compile(r"read_\w+|\w+_scan|st_read|query_table")
_READER = re.compile(
    rf"{_FILE_READER.pattern}|(duckdb|pragma|parquet)_\w+|(postgres|mysql|sqlite)_query|glob"
    r"|sniff_csv|range|generate_series|unnest|repeat(_row)?|json_(each|tree)|summary"
    r"|histogram(_values)?"
)
_TOKEN = re.compile(r""""(?:[^"]|"")*"|[eE]?'(?:[^']|'')*'|(\$\w*\$).*?\1|\w+|.""", re.DOTALL)
_BEFORE_ALIASES = ("as", "with", ")")
_NAMED_ARGUMENT = re.compile(r'\s*"?(\w+)"?\s*(?::=|=>)(.*)', re.DOTALL)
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


@dataclass(frozen=True)
class _Definition:
    """A view, or a macro with its parameters. `body` is a SELECT."""

    name: str
    body: str
    parameters: list[str] | None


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
    # The subquery's brackets have macros listed too: one may be an operator, called without any.
    definitions = _definitions(connection, subquery.text, with_temporary=False)
    texts = [subquery.text, *(each.body for each in definitions)]
    for text in texts:
        for name in _table_functions(connection, text) - {each.name for each in definitions}:
            if not _READER.fullmatch(name):
                raise RobustSQLError(f"{name}() is no table function that reads. {ONLY_READING}")
    _check_sequences(connection, texts)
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
    definitions = _definitions(catalog, query, with_temporary=True)
    macros = [each for each in definitions if each.parameters is not None]
    for text in (query, *(each.body for each in definitions)):
        tokens = _tokens(text)
        found.update(each.name for each in tokens if _FILE_NAME.fullmatch(each.name))
        # DuckDB reads the table sales.csv as a file too.
        dotted = zip(tokens, tokens[1:], tokens[2:], strict=False)
        found.update(f"{stem.name}.{end.name}" for stem, dot, end in dotted if dot.text == ".")
        # A file's name may be worked out, as in read_csv(getvariable('day') || '.csv').
        tokens = _tokens(inlined := _inlined(text, macros))
        for at, call in _calls(inlined, tokens):
            if _FILE_READER.fullmatch(tokens[at].name.lower()):
                with suppress(duckdb.Error):
                    value = _value(catalog, "value", expression=UserSQL(_arguments(call)[0]))
                    found.update(map(str, value if isinstance(value, list) else [value]))
    return found


def words_of(query: str) -> set[str]:
    """The names and keywords of a query, in lower case."""
    return {each.name.lower() for each in _tokens(query)}


def _inlined(text: str, macros: list[_Definition]) -> str:
    """The text, with each call of a macro replaced by its body, and that with its arguments."""
    tokens = _tokens(text)
    for at, call in _calls(text, tokens):
        name, arguments = tokens[at].name.lower(), _arguments(call)
        overloads = [each for each in macros if each.name == name]
        fitting = [each for each in overloads if len(each.parameters or [""]) >= len(arguments)]
        if not fitting:
            continue
        macro = min(fitting, key=lambda each: len(each.parameters or ()))
        given = {}
        for parameter, argument in zip(macro.parameters or (), arguments, strict=False):
            named = _NAMED_ARGUMENT.fullmatch(argument)
            key, passed = named.groups() if named else (parameter, argument)
            given[key.lower()] = passed
        body = _inlined(macro.body, [each for each in macros if each is not macro])
        for each in reversed(_tokens(body)):
            if each.text[0] != "'" and (value := given.get(each.name.lower())):
                after = body[each.start + len(each.text) :]
                body = f"{body[: each.start]}({_inlined(value, macros)}){after}"
        rest = _inlined(text[tokens[at].start + len(call) :], macros)
        return f"{text[: tokens[at].start]}({body}){rest}"
    return text


def _arguments(call: str) -> list[str]:
    """The text between the brackets and commas of a call."""
    tokens = _tokens(call)
    inner = (each for each, depth in zip(tokens, _depths(tokens), strict=True) if depth == 1)
    cuts = [tokens[1].start, *(each.start for each in inner if each.text == ","), len(call) - 1]
    return [call[start + 1 : end] for start, end in pairwise(cuts)]


def _definitions(catalog: Catalog, query: str, with_temporary: bool) -> list[_Definition]:
    """Each view and macro that a query may reach."""
    unused = _value(catalog, "views", with_temporary=with_temporary) or []
    reached: list[_Definition] = []
    pending, has_macros = [query], False
    while pending:
        words = words_of(pending.pop())
        # Listing the macros takes ten times as long as the rest.
        if "(" in words and not has_macros:
            unused, has_macros = unused + (_value(catalog, "macros") or []), True
        for name, text, parameters in [each for each in unused if each[0] in words]:
            unused.remove((name, text, parameters))
            # A view's text is the statement that made it.
            body = next(each.start for each in _tokens(text) if each.text.lower() == "as")
            reached.append(_Definition(name, text[body + len("as") :], parameters))
            pending.append(reached[-1].body)
    return reached


def _value(catalog: Catalog, template: str, **params: object) -> Any:
    """A relation has no way to its connection, but can be asked for any value there."""
    query = templates.render(f"engine/queries/{template}", params)
    if isinstance(catalog, duckdb.DuckDBPyConnection):
        return catalog.sql(query).fetchall()[0][0]
    return catalog.limit(0).count("*").project(f"({query})").fetchall()[0][0]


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
