"""What the user wants hidden: items, rules and itemsets."""

import csv
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from robustsql.data.ids import resolve_items
from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError

ARROW = "=>"


@dataclass(frozen=True, order=True)
class Secret:
    """Ids as text. The items on the right are those that may be deleted."""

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
    # (kind, antecedent, consequent), with sorted lists of the ids that are mined.
    table: Table
    # The same, with the ids as text.
    listed: tuple[Secret, ...]
    # Whether an item is hidden on the left of a rule too.
    has_both_sides: bool = False

    @property
    def has_itemsets(self) -> bool:
        return any(each.kind == "itemset" for each in self.listed)

    @property
    def longest_right(self) -> int:
        return max(len(each.right) for each in self.listed)

    @property
    def items(self) -> list[str]:
        return sorted({item for each in self.listed for item in (*each.left, *each.right)})

    def renamed(self, sql: Executor, names: Mapping[str, Sequence[str]]) -> "Secrets | None":
        """The secrets under every choice among their items' names. None if they have no names."""
        listed = {
            Secret(secret.kind, tuple(sorted({*right})), tuple(sorted({*left} - {*right})))
            for secret in self.listed
            for left in product(*(names.get(item, ()) for item in secret.left))
            for right in product(*(names.get(item, ()) for item in secret.right))
        }
        # Where its items share a name, a rule or an itemset is gone by itself.
        whole = sorted(
            each for each in listed if each.kind == "item" or len(each.left + each.right) > 1
        )
        if not whole:
            return None
        table = sql.scratch(
            "hiding/readings/secrets",
            kinds=[each.kind for each in whole],
            antecedents=[each.left for each in whole],
            consequents=[each.right for each in whole],
        )
        return replace(self, table=table, listed=tuple(whole))


def resolve_secrets(
    sql: Executor,
    secrets: Sequence[Secret],
    items: Table,
    names: Table | None,
    as_likes: bool = False,
    has_both_sides: bool = False,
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
    return Secrets(table, secrets_in(sql, table), has_both_sides)


def secrets_in(sql: Executor, table: Table) -> tuple[Secret, ...]:
    """What a run's table `secrets` holds."""
    rows = sql.rows("hiding/secret_texts", secrets=table)
    return tuple(Secret(kind, tuple(right), tuple(left)) for kind, right, left in rows)
