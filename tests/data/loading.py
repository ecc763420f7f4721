"""Runs the loaders alone, and gives back what they read as plain Python values."""

import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from robustsql.commands.base import RunOptions
from robustsql.data.ratings import Ratings
from robustsql.data.reading import (
    EitherSource,
    GroupOptions,
    IgnoreOptions,
    RatingSource,
    load_baskets,
    load_either,
    load_profiles,
    load_ratings,
)
from robustsql.workspace.connect import open_workspace


@dataclass(kw_only=True)
class Options(EitherSource, IgnoreOptions, GroupOptions, RunOptions):
    pass


@dataclass(kw_only=True)
class RatingOptions(RatingSource, IgnoreOptions, RunOptions):
    pass


@dataclass
class Loaded:
    """`content` maps each basket to its items, or each (user, item) to its rating."""

    content: dict
    result: object
    notes: str
    tables: dict

    @property
    def baskets(self):
        """The baskets without their ids."""
        return Counter(frozenset(items) for items in self.content.values())


def bag(*baskets):
    return Counter(map(frozenset, baskets))


def file(text, name="data.csv", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


@contextmanager
def workspace(**settings):
    """An executor on an empty workspace."""
    with (
        tempfile.TemporaryDirectory() as folder,
        open_workspace(Path(folder, "loading.duckdb"), to_write=True, **settings) as sql,
    ):
        yield sql


def fetch(sql, query):
    return sql.session.connection.sql(query).fetchall()


def content_of(sql, result):
    if isinstance(result, Ratings):
        rows = fetch(
            sql,
            f"select user_id, item_id, points from {result.table} "
            f"join {result.users} using (user_key) join {result.items} using (item_key)",
        )
        content = {(user, item): Fraction(n, result.scale.unit) for user, item, n in rows}
        assert len(content) == len(rows) == result.table.rows
        return content
    key = "(scenario, basket_id)" if result.scenarios else "basket_id"
    rows = fetch(sql, f"select {key}, item_id from {result.lines}")
    content = defaultdict(set)
    for basket, item in rows:
        content[tuple(basket.values()) if isinstance(basket, dict) else basket].add(item)
    assert sum(map(len, content.values())) == len(rows) == result.lines.rows
    return dict(content)


def _load(loader, source, given, declared=Options):
    options = declared(source, **given)
    options.check()
    with workspace(threads=options.threads or 1) as sql:
        result = loader(sql, options)
        kept = {step.table_name for step in sql.steps if step.storage == "table"}
        tables = {name: fetch(sql, f"from {name} order by all") for name in kept}
        return Loaded(content_of(sql, result), result, " ".join(sql.notes), tables)


def baskets(source, **given):
    return _load(load_baskets, source, given)


def ratings(source, **given):
    return _load(load_ratings, source, given, RatingOptions)


def profiles(source, **given):
    return _load(load_profiles, source, given)


def either(source, **given):
    return _load(load_either, source, given)
