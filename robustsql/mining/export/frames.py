"""Itemsets and rules as the DataFrames that mlxtend makes."""

from typing import TYPE_CHECKING

from robustsql.engine import Executor, Table

if TYPE_CHECKING:
    import pandas

SET_COLUMNS = {"itemsets": ("itemsets",), "rules": ("antecedents", "consequents")}


def mlxtend_frame(sql: Executor, name: str, rows: Table) -> "pandas.DataFrame":
    is_grouped = "group_id" in sql.columns(rows)
    frame = sql.frame(f"mining/export/mlxtend_{name}", is_grouped=is_grouped, **{name: rows})
    for column in SET_COLUMNS[name]:
        frame[column] = frame[column].map(frozenset)
    return frame
