"""Hands over wide whole numbers exactly, where DuckDB would round them to doubles."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb.sqltypes import VARCHAR, DuckDBPyType

from robustsql.engine import templates
from robustsql.engine.values import Name, UserSQL

if TYPE_CHECKING:
    import pandas

# A double holds every whole number of this many digits.
EXACT_DIGITS = 15
# Of the widest number in Parquet and Arrow. It lacks the 39th digit of a HUGEINT.
WIDEST_DIGITS = 38
_HUGE = ("hugeint", "uhugeint", "bignum")
_LISTS = ("list", "array")

Retyping = Callable[[DuckDBPyType], DuckDBPyType]


def retyped(kind: DuckDBPyType, change: Retyping) -> DuckDBPyType:
    """The type with each plain type inside it changed."""
    if kind.id in _LISTS:
        return duckdb.list_type(retyped(_parts(kind)["child"], change))
    if kind.id == "struct":
        return duckdb.struct_type({name: retyped(of, change) for name, of in _parts(kind).items()})
    return change(kind)


def portable_types(rows: duckdb.DuckDBPyRelation) -> dict[str, DuckDBPyType]:
    """The columns with huge integers, and a type for each that Parquet and Arrow hold exactly."""
    types = {}
    for name, kind in zip(rows.columns, rows.types, strict=True):
        if _holds(kind, _is_huge):
            decimal = retyped(kind, _as_decimal)
            params = {"column": Name(name), "type": UserSQL(str(decimal))}
            is_lossy = rows.filter(templates.render("engine/exactness/is_lossy", params)).limit(1)
            text = retyped(kind, lambda each: VARCHAR if _is_huge(each) else each)
            types[name] = text if is_lossy.count("*").fetchall()[0][0] else decimal
    return types


def casts(types: dict[str, DuckDBPyType]) -> list[tuple[Name, UserSQL]]:
    """What the macro `with_casts` takes."""
    return [(Name(name), UserSQL(str(kind))) for name, kind in types.items()]


def with_types(
    rows: duckdb.DuckDBPyRelation, types: dict[str, DuckDBPyType]
) -> duckdb.DuckDBPyRelation:
    if not types:
        return rows
    return rows.project(templates.render("engine/exactness/columns", {"casts": casts(types)}))


def exact_frame(rows: duckdb.DuckDBPyRelation) -> "pandas.DataFrame":
    """Wide whole numbers are ints, and lists are tuples, which pandas can merge and group on."""
    import pandas

    kinds = dict(zip(rows.columns, rows.types, strict=True))
    as_text = {
        name: retyped(kind, lambda each: VARCHAR if _is_wide(each) else each)
        for name, kind in kinds.items()
        if _holds(kind, _is_wide)
    }
    frame: pandas.DataFrame = with_types(rows, as_text).df()
    for name, kind in kinds.items():
        if name in as_text or kind.id in _LISTS:
            cells = zip(frame[name], frame[name].isna(), strict=True)
            restored = _restoring(kind)
            values = [None if is_null else restored(cell) for cell, is_null in cells]
            # With a null among them, pandas would make doubles of the ints.
            is_inferred = _is_wide(kind) and None not in values
            frame[name] = pandas.Series(values, dtype=None if is_inferred else object)
    return frame


def _restoring(kind: DuckDBPyType) -> Callable[[Any], Any]:
    """Turns a value that is not null, as DuckDB gives it to pandas, into what the user gets."""
    if kind.id in _LISTS:
        element = _parts(kind)["child"]
        if element.id not in _LISTS and not _holds(element, _is_wide):
            return lambda cell: tuple(_members(cell))
        restored = _restoring(element)
        return lambda cell: tuple(None if x is None else restored(x) for x in _members(cell))
    if kind.id == "struct":
        fields = {name: _restoring(of) for name, of in _parts(kind).items()}
        return lambda cell: {k: None if x is None else fields[k](x) for k, x in cell.items()}
    return int if _is_wide(kind) else lambda cell: cell


def _members(cell: Any) -> Any:
    return cell if isinstance(cell, list | tuple) else cell.tolist()


def _holds(kind: DuckDBPyType, test: Callable[[DuckDBPyType], bool]) -> bool:
    if kind.id in _LISTS:
        return _holds(_parts(kind)["child"], test)
    if kind.id == "struct":
        return any(_holds(each, test) for each in _parts(kind).values())
    return test(kind)


def _as_decimal(kind: DuckDBPyType) -> DuckDBPyType:
    return duckdb.decimal_type(WIDEST_DIGITS, 0) if _is_huge(kind) else kind


def _is_huge(kind: DuckDBPyType) -> bool:
    return kind.id in _HUGE


def _is_wide(kind: DuckDBPyType) -> bool:
    if kind.id == "decimal":
        return bool(_parts(kind)["scale"] == 0 and _parts(kind)["precision"] > EXACT_DIGITS)
    return _is_huge(kind)


def _parts(kind: DuckDBPyType) -> dict[str, Any]:
    return dict(kind.children)
