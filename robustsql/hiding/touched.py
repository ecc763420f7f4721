"""Mines only the itemsets that a deletion can touch, and the subsets that their rules need.

Each item that may be deleted is an anchor. The baskets that hold it are mined for its partners,
as FP-growth mines a conditional database, and the partners are then counted in all baskets.
"""

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Table
from robustsql.mining.itemsets import Itemsets, Limits, Support, mine_itemsets
from robustsql.mining.itemsets.words import WORD_BITS


def mine_touched(
    sql: Executor,
    baskets: Baskets,
    secrets: Table,
    support: Support,
    max_length: int | None,
    limits: Limits,
) -> tuple[Itemsets, Table]:
    """The itemsets, and those among them that rules are to be made from."""
    item_counts = sql.scratch("mining/itemsets/item_counts", baskets=baskets, support=support)
    items = sql.scratch("mining/itemsets/frequent_items", item_counts=item_counts, bits=None)
    anchors = sql.scratch("hiding/touched/anchors", items=items, secrets=secrets)
    shared = {"items": items, "anchors": anchors}
    lines = sql.scratch(
        "hiding/touched/conditional_lines", lines=baskets.lines, has_room=max_length != 1, **shared
    )
    with sql.joins_as_written():
        with sql.prefixed("conditional"):
            conditional = mine_itemsets(
                sql,
                Baskets(lines, baskets.count, anchors if anchors.rows > 1 else None),
                support,
                max_length and max(1, max_length - 1),
                limits,
            )
        partners = sql.scratch("hiding/touched/partners", conditional=conditional.table, **shared)
        table = sql.scratch(
            "hiding/touched/itemsets",
            partners=partners,
            counts=_partner_counts(sql, baskets, items, partners),
            baskets=baskets.count,
            **shared,
        )
    sql.drop(lines, conditional.table, partners)
    sources = sql.scratch_view("hiding/touched/rule_sources", itemsets=table)
    return Itemsets(item_counts, items, table, conditional.candidates), sources


def _partner_counts(sql: Executor, baskets: Baskets, items: Table, partners: Table) -> Table | None:
    longest = sql.value("hiding/touched/longest_partner", partners=partners)
    if longest < 2:
        return None
    bitmaps = sql.scratch(
        "hiding/touched/item_bitmaps",
        lines=baskets.lines,
        items=items,
        partners=partners,
        word_bits=WORD_BITS,
    )
    return sql.scratch(
        "hiding/touched/partner_counts", partners=partners, bitmaps=bitmaps, longest=longest
    )
