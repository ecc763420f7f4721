"""Rules as a PMML association model."""

import re
from collections.abc import Iterator

from robustsql import __version__
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def pmml_text(sql: Executor, rules: Table, thresholds: Table) -> Iterator[str]:
    if "group_id" in sql.columns(rules):
        raise RobustSQLError(
            "A PMML model has no groups. Mine one group with --where, or export another format."
        )
    params: dict[str, object] = {"rules": rules, "thresholds": thresholds, "version": __version__}
    params["has_names"] = "antecedent_names" in sql.columns(rules)
    for batch in sql.stream("mining/export/pmml_lines", **params):
        text = "".join(f"{line}\n" for (line,) in batch)
        if found := NOT_IN_XML.search(text):
            raise RobustSQLError(
                f"An item holds the character {found[0]!r}, which XML forbids. "
                "Export another format."
            )
        yield text
