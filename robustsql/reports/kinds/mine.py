"""The report of `mine`."""

from dataclasses import replace

from robustsql.printable import counted, listed
from robustsql.reports.charts import Arcs, Bars, Columns, RuleScatter, Series
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import MOST_WHOLE_ROWS, Item, Reader, Rows
from robustsql.reports.wording import cell, number, share

# Where the rules are too many to list, this many by each of three measures.
BEST_RULES = 400
# The scatter has at most a dot per cell of a grid, which is coarse only if the rules are many.
FINE_GRID, COARSE_GRID = 1000, 44
MOST_ARCS = 14
TILES = {"baskets": "baskets", "distinct_items": "items", "itemsets": "itemsets", "rules": "rules"}
RATING_TILES = {"baskets": "users, each a basket", "distinct_items": "kinds of like and dislike"}

Side = tuple[Item, ...]


def page(reader: Reader) -> Page:
    totals = reader.query("mine_totals")
    (found,) = totals
    is_ratings = "users" in reader.tables
    tiles = TILES | RATING_TILES if is_ratings else TILES
    itemsets = reader.first("itemsets", order=("-count", "size"))
    sections = [_common_items(reader), _itemsets(reader, itemsets)]
    if found.get("rules"):
        rules = _best_rules(reader, found["rules"])
        sections[:0] = [_scatter(reader, rules.total), _graph(reader), _rule_table(rules)]
        answer = _strongest(rules, is_ratings) + _standing(found["strongest_rules"])
    elif itemsets and "rules" not in found:
        answer = f"{counted(itemsets.total, 'set')} of items turn up in many baskets."
    else:
        answer = f"No {'rule' if itemsets else 'item or set of items'} reaches these thresholds."
    return Page(
        "What goes with what?",
        answer,
        "The baskets were searched for itemsets, which are items that often turn up together, and "
        "for rules: baskets that hold these items tend to hold those too. A rule's support is the "
        "share of baskets that hold all of its items. Its confidence is how often it holds where "
        "it applies. Its lift is how many times more often that is than chance, so 1 means no "
        "link. A rule shows that items go together, not that one causes the other.",
        [Tile(number(found[key]), label) for key, label in tiles.items() if key in found],
        [totals],
        sections,
    )


def _best_rules(reader: Reader, total: int) -> Rows:
    rules = reader.query(
        "best_rules",
        is_grouped="group_id" in reader.columns("rules"),
        most_rows=total if total <= MOST_WHOLE_ROWS else BEST_RULES,
    )
    return replace(rules, table="rules", total=total)


def _strongest(rules: Rows, is_ratings: bool) -> str:
    rule = rules.rows[0]
    where = f"In the group {rule['group_id']}, of" if "group_id" in rule else "Of"
    owners, verb = ("users who", "also") if is_ratings else ("baskets with", "also hold")
    return (
        f"{where} the {owners} {listed(rule['antecedent'])}, {share(rule['confidence'])} {verb} "
        f"{listed(rule['consequent'])}: {rule['lift']:,.1f} times the usual rate."
    )


def _standing(strongest_rules: int) -> str:
    """A rule's reverse has its lift too, so a tie of two is no news."""
    if strongest_rules <= 2:
        return " No rule has a higher lift."
    return f" It is one of {strongest_rules:,} rules that tie for the highest lift."


def _scatter(reader: Reader, total: int) -> Section:
    points = reader.query("rule_points", grid=FINE_GRID if total <= COARSE_GRID**2 else COARSE_GRID)
    text = "Each dot is a rule: further right is more common, higher is more reliable, and redder "
    text += "is further from chance."
    if len(points) < total:
        text += (
            f" Where rules overlap, only the one of highest lift is drawn: {len(points):,} dots "
            f"stand for {total:,} rules."
        )
    rules = [(row["support"], row["confidence"], row["lift"]) for row in points]
    chart = RuleScatter("rules", "Rules by support, confidence and lift", rules)
    return Section("The rules at a glance", text, [chart], [points])


def _graph(reader: Reader) -> Section:
    rules = reader.query("rule_arcs", most_rows=MOST_ARCS)
    nodes = _linked_together([(row["antecedent"], row["consequent"]) for row in rules])
    arcs = [
        (nodes.index(row["antecedent"]), nodes.index(row["consequent"]), row["lift"])
        for row in rules
    ]
    return Section(
        "What leads to what",
        "Each arrow is a rule, from what a basket holds to what it then tends to hold. These are "
        "the shortest rules with the highest lift, each in its more confident direction.",
        [Arcs("graph", "The strongest short rules", [cell("", node) for node in nodes], arcs)],
        [rules],
    )


def _linked_together(links: list[tuple[Side, Side]]) -> list[Side]:
    """The nodes, depth first, so that each stands near those that it is linked to."""
    ordered: list[Side] = []

    def visit(node: Side) -> None:
        if node not in ordered:
            ordered.append(node)
            for link in links:
                if node in link:
                    visit(link[link[0] == node])

    for start, _ in links:
        visit(start)
    return ordered


def _rule_table(rules: Rows) -> Section:
    text = "Baskets that hold the antecedent tend to hold the consequent. Click a heading to sort."
    text += " Click an item for its rules. The filter also takes words, and tests such as "
    text += "lift > 2 or confidence >= 80%."
    if len(rules) < rules.total:
        text += f" These are the best {BEST_RULES} by each of lift, confidence and count."
    return Section("The rules", text, listing=rules)


def _common_items(reader: Reader) -> Section:
    items = reader.query("common_items", most_rows=Bars.MOST_LABELS)
    series = [Series("Baskets", items.column("baskets"))]
    return Section(
        "The most common items",
        "Each bar counts the baskets that hold an item. A very common item turns up in many "
        "confident rules by chance alone, which is what lift corrects for.",
        [Bars("items", "The most common items", items.column("item_id"), series, "Baskets")],
        [items],
    )


def _itemsets(reader: Reader, itemsets: Rows) -> Section:
    sizes = reader.query("itemset_sizes")
    chart = Columns(
        "itemsets",
        "Itemsets by size",
        [str(size) for size in sizes.column("size")],
        [Series("Itemsets", sizes.column("itemsets"))],
        "Items in the set",
        "Itemsets",
    )
    text = "The chart counts the itemsets of each size, and the table lists the most common."
    return Section("The itemsets", text, [chart], [sizes], itemsets)
