"""What the user wants hidden: items, rules and itemsets."""

import csv
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from robustsql.data.ids import resolve_items
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError

ARROW = "=>"


@dataclass(frozen=True)
class Secret:
    """Ids as they were typed. The items on the right are those that may be deleted."""

    kind: Literal["item", "rule", "itemset"]
    right: tuple[str, ...]
    left: tuple[str, ...] = ()

    @classmethod
    def of_rule(cls, text: str) -> "Secret":
        left, _, right = text.partition(ARROW)
        rule = cls("rule", _listed(right), _listed(left))
        if not (rule.left and rule.right) or ARROW in right or set(rule.left) & set(rule.right):
            raise RobustSQLError(
                f"{text!r} is not a rule. Write it as 'bread, butter {ARROW} milk', "
                "with no item on both sides."
            )
        return rule

    @classmethod
    def of_itemset(cls, text: str) -> "Secret":
        itemset = cls("itemset", _listed(text))
        if len(itemset.right) < 2:
            raise RobustSQLError(
                f"{text!r} is not an itemset of two or more items. Write it as 'bread, butter'."
            )
        return itemset


def _listed(text: str) -> tuple[str, ...]:
    """Items are listed as in a CSV row, so a name with a comma goes in double quotes."""
    cells = (
        cell.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for cell in row
    )
    return tuple(dict.fromkeys(filter(None, cells)))


@dataclass(frozen=True)
class Secrets:
    # (secret_key, kind, antecedent, consequent), with sorted lists of the ids that are mined.
    table: Table
    has_itemsets: bool


def resolve_secrets(
    sql: Executor,
    secrets: Sequence[Secret],
    items: Table,
    names: Table | None,
    as_likes: bool = False,
) -> Secrets:
    """Look the secrets' items up in a table with an `item_id`. In ratings, each means its like."""
    members = [
        (key, secret.kind, is_on_left, typed)
        for key, secret in enumerate(secrets, 1)
        for is_on_left, side in ((True, secret.left), (False, secret.right))
        for typed in side
    ]
    keys, kinds, on_left, texts = zip(*members, strict=True)
    positions = {typed: position for position, typed in enumerate(dict.fromkeys(texts), 1)}
    chosen = resolve_items(sql, items, positions, names)
    if chosen.rows < len(positions) and set(kinds) != {"item"}:
        raise RobustSQLError("One item is named in two ways. Write it the same way each time.")
    table = sql.keep(
        "hiding/secrets",
        secret_keys=keys,
        kinds=kinds,
        on_left=on_left,
        positions=[positions[typed] for typed in texts],
        items=chosen,
        as_likes=as_likes,
    )
    return Secrets(table, has_itemsets="itemset" in kinds)
