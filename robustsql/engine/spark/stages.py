"""Splits a select into stages that are each written out, so that Spark's plans stay small.

Spark copies a CTE to every place that reads it, so a chain of them doubles at each link, and rows
that are numbered in no order get other numbers in each copy. It has no recursion with aggregates.
"""

from collections import Counter
from dataclasses import dataclass

from sqlglot import exp

from robustsql.engine.spark.expressions import spark_sql, translate_expressions

# A stage costs a job of its own, so a CTE is copied until the copies have this many shuffles.
MOST_COPIED_SHUFFLES = 4


@dataclass(frozen=True)
class Stage:
    view: str
    select: str
    # For a recursive CTE: the select that makes the next rows from the last, until there are none.
    again: str | None = None


@dataclass(frozen=True)
class Plan:
    stages: list[Stage]
    select: str

    def statements(self, head: str = "") -> str:
        """The plan as a step records it."""
        texts = []
        for stage in self.stages:
            texts.append(f"create table {stage.view} as\n{stage.select}")
            if stage.again:
                texts.append(
                    f"-- Repeated on its own last rows, until it gives none.\n{stage.again}"
                )
        return ";\n".join([*texts, f"{head}\n{self.select}".lstrip()])


def staged(tree: exp.Query, prefix: str) -> Plan:
    ctes = {cte.alias: cte for cte in tree.ctes}
    written = _worth_writing(tree, ctes)
    for table in tree.find_all(exp.Table):
        if table.name in written:
            table.set("this", exp.to_identifier(prefix + table.name))
    tree.set("with_", None)
    reads = {name: _read_by(cte) for name, cte in ctes.items()}

    def text_of(query: exp.Query) -> str:
        needed = set(_read_by(query))
        for name in reversed(ctes):
            needed.update(reads[name] if name in needed else ())
        query = query.copy()
        for name in filter(needed.__contains__, ctes):
            query = query.with_(name, ctes[name].this.copy(), copy=False)
        translate_expressions(query)
        return spark_sql(query, is_pretty=True)

    stages = []
    for name in filter(written.__contains__, ctes):
        body = ctes[name].this
        parts = (body.left, body.right) if prefix + name in reads[name] else (body,)
        stages.append(Stage(prefix + name, *map(text_of, parts)))
    return Plan(stages, text_of(tree))


def _read_by(query: exp.Expr) -> list[str]:
    return [table.name for table in query.find_all(exp.Table)]


def _worth_writing(tree: exp.Expr, ctes: dict[str, exp.CTE]) -> set[str]:
    readers = Counter(_read_by(tree))
    written = set()
    for name, cte in ctes.items():
        if name in _read_by(cte):
            written |= {name, *(ctes.keys() & _read_by(cte.this.right))}
    shuffles: Counter[str] = Counter()
    for name, cte in ctes.items():
        own = len(list(cte.find_all(exp.Join, exp.Group, exp.Window)))
        total = own + sum(shuffles[each] for each in _read_by(cte))
        is_costly = total * (readers[name] - 1) > MOST_COPIED_SHUFFLES
        is_unrepeatable = readers[name] > 1 and any(
            window.meta.get("is_unordered") for window in cte.find_all(exp.Window)
        )
        if is_costly or is_unrepeatable:
            written.add(name)
        shuffles[name] = 0 if name in written else total
    return written
