"""Gives each expression DuckDB's meaning on Spark, by the macros of sql/spark.

sqlglot passes many of these through with another meaning: it drops the order of a list, counts
places from 0, and cuts off the fraction that DuckDB rounds.
"""

import re
from collections.abc import Callable
from functools import singledispatch

from sqlglot import ErrorLevel, exp

from robustsql.engine import templates
from robustsql.engine.spark.clauses import RANKS

Type = exp.DataType.Type
_SPARK_TYPES = {Type.INT128: "decimal(38, 0)", Type.UINT: "bigint"}
# DuckDB rounds a tie to even in a double, and away from 0 in a decimal.
_ROUNDINGS = {Type.DOUBLE: "rint", Type.DECIMAL: "round"}
_PRINTF_FORM = re.compile(r"(%[-+.\d]*[a-z])")


def spark_sql(node: exp.Expr, is_pretty: bool = False) -> str:
    return node.sql(
        "spark", copy=False, comments=False, pretty=is_pretty, unsupported_level=ErrorLevel.RAISE
    )


def translate_expressions(tree: exp.Expr) -> None:
    """From the leaves up, so that each rule finds its arguments done. Needs annotated types."""
    for node in reversed(list(tree.dfs())):
        if (text := _translated(node)) is not None:
            # A line break in a literal is escaped by now, so these are all the macros' own.
            done = exp.Var(this=re.sub(r"\n\s*", " ", text))
            done.type = node.type
            node.replace(done)


def _macro(name: str) -> Callable[..., str] | None:
    found = (
        templates.macro(f"engine/spark/{file}", name) for file in ("functions", "lists", "text")
    )
    return next(filter(None, found), None)


def _call(name: str, *arguments: object) -> str:
    macro = _macro(name)
    assert macro
    return macro(*(_operand(each) if isinstance(each, exp.Expr) else each for each in arguments))


def _operand(node: exp.Expr) -> str:
    needs_brackets = isinstance(node, exp.Binary | exp.Not | exp.Predicate | exp.Neg)
    return f"({spark_sql(node)})" if needs_brackets else spark_sql(node)


def _is(node: exp.Expr, *types: exp.DType) -> bool:
    return bool(node.type and node.type.is_type(*types))


@singledispatch
def _translated(node: exp.Expr) -> str | None:
    """Spark's text for a node, or None where sqlglot's own is right."""
    if isinstance(node, exp.Anonymous):
        name, arguments = node.name.lower(), node.expressions
    elif isinstance(node, exp.Func | exp.Binary):
        name = re.sub(r"\B(?=[A-Z])", "_", type(node).__name__).lower()
        arguments = list(node.iter_expressions())
    else:
        return None
    return _call(name, *arguments) if _macro(name) else None


@_translated.register
def _alias(node: exp.Alias) -> str | None:
    """`x as x` is noise, and Spark's optimizer can trip over it."""
    is_own_name = isinstance(node.this, exp.Column) and node.this.name == node.alias
    return spark_sql(node.this) if is_own_name else None


@_translated.register
def _cast(node: exp.Cast) -> str | None:
    value, is_try = node.this, isinstance(node, exp.TryCast)
    is_to_integer = node.to.is_type(*exp.DataType.INTEGER_TYPES)
    if node.to.is_type(Type.UUID):
        return _call("uuid_in_text", value)
    if node.to.this in _SPARK_TYPES:
        node.set("to", exp.DataType.build(_SPARK_TYPES[node.to.this], "spark"))
    if _is(value, Type.DOUBLE) and node.to.is_type(*exp.DataType.TEXT_TYPES):
        return _call("double_as_text", value)
    if _is(value, *exp.DataType.TEXT_TYPES):
        if is_try and node.to.is_type(*exp.DataType.TEMPORAL_TYPES):
            return _call("time_in_text", value, node.to)
        is_to_number = is_to_integer or node.to.is_type(Type.DOUBLE)
        return _call("number_in_text", value, node.to) if is_try and is_to_number else None
    if is_to_integer and not _is(value, *exp.DataType.INTEGER_TYPES, Type.BOOLEAN, Type.NULL):
        # A value of unknown type may be an integer of 64 bits, which rint would not leave whole.
        rounding = _ROUNDINGS.get(value.type and value.type.this, "bround")
        node.set("this", exp.Anonymous(this=rounding, expressions=[value]))
    return None


@_translated.register
def _div(node: exp.Div) -> str:
    bottom = node.expression.unnest()
    is_never_zero = isinstance(bottom, exp.Nullif) or (bottom.is_number and bottom.to_py() != 0)
    return _call("quotient" if is_never_zero else "quotient_by_any", node.this, node.expression)


@_translated.register
def _int_div(node: exp.IntDiv) -> str | None:
    is_wide = _is(node.this, Type.INT128, Type.DECIMAL)
    return _call("wide_int_div", node.this, node.expression) if is_wide else None


@_translated.register
def _sum(node: exp.Sum) -> None:
    """DuckDB sums integers in 128 bits, which is slow here, and needless before a narrow cast."""
    outer = _with_clauses(node).parent
    is_narrowed = isinstance(outer, exp.Cast) and outer.to.is_type(Type.BIGINT, Type.INT)
    term = node.this.expressions[0] if isinstance(node.this, exp.Distinct) else node.this
    if not (is_narrowed or _is(term, Type.DOUBLE, Type.DECIMAL)):
        term.replace(exp.Var(this=_call("widened", term)))


@_translated.register
def _window(node: exp.Window) -> str | None:
    return spark_sql(exp.cast(node, "bigint")) if isinstance(node.this, RANKS) else None


def _with_clauses(aggregate: exp.Expr) -> exp.Expr:
    while isinstance(aggregate.parent, exp.Filter | exp.Window):
        aggregate = aggregate.parent
    return aggregate


@_translated.register
def _avg(node: exp.Avg) -> str | None:
    """Spark's mean of decimals has few digits, and a sum of doubles depends on their order."""
    if _with_clauses(node) is node and _is(node.this, Type.DECIMAL):
        return _call("exact_mean", node.this)
    node.set("this", exp.cast(node.this, "double"))
    return None


@_translated.register
def _max(node: exp.Max) -> str | None:
    size = node.args.get("count")
    return _call("greatest_few", node.this, size) if size else None


@_translated.register
def _array_agg(node: exp.ArrayAgg) -> str | None:
    return None if isinstance(node.parent, exp.Filter) else _gathered(node.this, "")


@_translated.register
def _filter(node: exp.Filter) -> str | None:
    if not isinstance(node.this, exp.ArrayAgg):
        return None
    return _gathered(node.this.this, f"filter ({spark_sql(node.expression).strip()})")


@_translated.register
def _group_concat(node: exp.GroupConcat) -> str:
    return _call("joined", _gathered(node.this, ""), node.args["separator"])


def _gathered(value: exp.Expr, only: str) -> str:
    if isinstance(value, exp.Order):
        keys = [(spark_sql(key.this), bool(key.args.get("desc"))) for key in value.expressions]
        return _call("gathered_in_order", value.this, only, keys)
    if isinstance(value, exp.Distinct):
        return _call("gathered", value.expressions[0], only, True)
    return _call("gathered", value, only, False)


@_translated.register
def _epoch(node: exp.TimeToUnix) -> str:
    has_zone = _is(node.this, Type.TIMESTAMPTZ)
    return _call("instant_seconds" if has_zone else "wall_clock_seconds", node.this)


@_translated.register
def _length(node: exp.Length) -> str | None:
    return None if _is(node.this, *exp.DataType.TEXT_TYPES) else _call("list_length", node.this)


@_translated.register
def _series(node: exp.GenerateSeries) -> str | None:
    first, last = node.args["start"], node.args["end"]
    if isinstance(node.parent, exp.Table):
        stop = last if node.args.get("is_end_exclusive") else last + 1
        return spark_sql(exp.Anonymous(this="range", expressions=[first, stop]))
    return _call("series", first, last - 1 if node.args.get("is_end_exclusive") else last)


@_translated.register
def _format(node: exp.Format) -> str:
    values = iter(node.expressions)
    pieces = [
        _call("printed", next(values), piece)
        if _PRINTF_FORM.fullmatch(piece)
        else spark_sql(exp.Literal.string(piece))
        for piece in _PRINTF_FORM.split(node.this.name)
    ]
    return _call("pieced", *pieces)
