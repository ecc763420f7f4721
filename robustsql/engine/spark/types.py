"""Spark's types and values, as DuckDB would give them."""

from decimal import Decimal
from typing import Any

from pyspark.sql import types

from robustsql.engine.values import Name

_NAMES = {
    "byte": "TINYINT",
    "short": "SMALLINT",
    "integer": "INTEGER",
    "long": "BIGINT",
    "float": "FLOAT",
    "double": "DOUBLE",
    "string": "VARCHAR",
    "char": "VARCHAR",
    "varchar": "VARCHAR",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP WITH TIME ZONE",
    "timestamp_ntz": "TIMESTAMP",
}


def duckdb_types(schema: types.StructType) -> dict[str, str]:
    return {field.name: _name_of(field.dataType) for field in schema}


def _name_of(kind: types.DataType) -> str:
    match kind:
        case types.DecimalType():
            return f"DECIMAL({kind.precision},{kind.scale})"
        case types.ArrayType():
            return f"{_name_of(kind.elementType)}[]"
        case types.MapType():
            return f"MAP({_name_of(kind.keyType)}, {_name_of(kind.valueType)})"
        case types.StructType():
            fields = (f"{Name(name)} {each}" for name, each in duckdb_types(kind).items())
            return f"STRUCT({', '.join(fields)})"
    return _NAMES.get(kind.typeName(), "BLOB")


def python_value(value: Any) -> Any:
    """A decimal with no fraction stands for one of DuckDB's wide integers."""
    if isinstance(value, list):
        return [python_value(each) for each in value]
    return int(value) if isinstance(value, Decimal) and value.as_tuple().exponent == 0 else value
