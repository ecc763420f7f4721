"""Translates a rendered template from DuckDB's SQL into Spark's."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import sqlglot
from sqlglot import exp
from sqlglot.dialects.dialect import NormalizationStrategy
from sqlglot.dialects.duckdb import DuckDB
from sqlglot.optimizer.annotate_types import annotate_types
from sqlglot.optimizer.qualify import qualify
from sqlglot.schema import MappingSchema
from sqlglot.transforms import eliminate_window_clause

from robustsql.engine.spark.clauses import rewrite_clauses
from robustsql.engine.spark.spellings import respelled
from robustsql.engine.spark.stages import Plan, staged


class _AsWritten(DuckDB):
    # sqlglot would count a list's places from 0, but only where it can tell an integer.
    INDEX_OFFSET = 0
    # It would also put the names of the user's columns in lower case.
    NORMALIZATION_STRATEGY = NormalizationStrategy.CASE_SENSITIVE


@dataclass(frozen=True)
class Relation:
    """A table as Spark knows it: the name of its view, and DuckDB's type for each column."""

    view: str
    columns: Mapping[str, str]


def translated(select: str, relation_of: Callable[[str], Relation], stage_prefix: str) -> Plan:
    """`relation_of` is given the name of each table that the select reads."""
    tree = sqlglot.parse_one(select, _AsWritten)
    assert isinstance(tree, exp.Query)
    for node in reversed(list(tree.dfs())):
        if plain := respelled(node):
            node.replace(plain)
    for each in list(tree.find_all(exp.Select)):
        eliminate_window_clause(each)

    schema = MappingSchema(_bind_tables(tree, relation_of), dialect=_AsWritten)
    # Stars and aliases are spelled out here, by DuckDB's rules.
    tree = qualify(
        tree, _AsWritten, schema=schema, validate_qualify_columns=False, quote_identifiers=False
    )
    annotate_types(tree, schema=schema, dialect=_AsWritten)
    rewrite_clauses(tree)
    return staged(tree, stage_prefix)


def _bind_tables(tree: exp.Expr, relation_of: Callable[[str], Relation]) -> dict[str, object]:
    """Put each table's view in its place. Only a CTE's name has no schema before it."""
    columns: dict[str, object] = {}
    for table in tree.find_all(exp.Table):
        if table.db:
            relation = relation_of(table.name)
            columns[relation.view] = dict(relation.columns)
            table.set("alias", table.args.get("alias") or exp.TableAlias(this=table.this))
            table.set("this", exp.to_identifier(relation.view))
            table.set("db", None)
            table.set("catalog", None)
    return columns
