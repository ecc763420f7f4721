"""The report of `hide`."""

from robustsql.options import percent
from robustsql.printable import counted, listed
from robustsql.reports.charts import BLUE, GREY, Bars, Series
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Row, Rows
from robustsql.reports.wording import number, share

CHANGE_COLUMNS = ("change", "antecedent", "consequent", "count_before", "confidence_before")
# More would not read as a sentence. The table `secrets` has them all.
MOST_SECRETS_NAMED = 10
SIDES = ("antecedent", "consequent")
READING_COLUMNS = ("basket_column", "item_column", "spelling", "group_id", "releases", "min_count")


def page(reader: Reader) -> Page:
    outcomes = reader.query("rule_outcomes")
    (found,) = outcomes
    secrets = reader.first("secrets", ("kind", "antecedent", "consequent"), most=MOST_SECRETS_NAMED)
    items = reader.query("shifted_items", most_rows=Bars.MOST_LABELS)
    rules = _before_and_after(
        [found["sensitive_before"], found["others_before"]],
        [found["sensitive_after"], found["others_after"]],
    )
    counts = _before_and_after(items.column("count_before"), items.column("count_after"))
    return Page(
        "Can this data be shared without giving its secrets away?",
        _answer(found),
        "Anyone who has the data can mine it for rules such as “baskets with these items also hold "
        f"that one”. {_aim(reader, secrets)} {_method(reader)} The price is that some harmless "
        "rules are lost, and that some false ones may appear. A miner with lower thresholds may "
        "still find more.",
        [
            Tile(
                f"{found['sensitive_before']:,} → {found['sensitive_after']:,}", "sensitive rules"
            ),
            Tile(
                number(found["edits"]), f"edits, in {counted(found['altered_baskets'], 'basket')}"
            ),
            Tile(number(found["lost_rules"]), "harmless rules lost"),
            Tile(number(found["new_rules"]), "new rules"),
        ],
        [outcomes, secrets],
        [
            Section(
                "The rules before and after",
                "The bars count what a miner finds in the original data and in the edited copy. "
                "At best the sensitive rules go to 0 and the others stay as they were."
                + _counted_rules(reader),
                [Bars("rules", "Rules that can be mined", ["Sensitive", "Other"], rules, "Rules")],
                [outcomes],
            ),
            Section(
                "The items before and after",
                "These are the items whose counts changed most, which anyone who totals the edited "
                "copy will get wrong by this much.",
                [Bars("items", "Items that changed", items.column("item_id"), counts, "Baskets")],
                [items],
            ),
            *_coverage(reader),
            Section(
                "Every rule that changed",
                "A hidden rule went on purpose, and a lost one with it. A new rule is an artefact "
                "of the edits. A failure is sensitive and can still be mined.",
                listing=reader.first(
                    "rule_changes",
                    (*CHANGE_COLUMNS, "count_after", "confidence_after"),
                    ("change", "-confidence_before"),
                ),
            ),
        ],
        warning="This report names the hidden rules. Keep it from whoever gets the edited data.",
    )


def _aim(reader: Reader, secrets: Rows) -> str:
    """What was to be hidden, and from whom. A run of 0.2.0 has fewer options."""
    given = reader.run.options
    verb = "predicts or follows from" if given.get("both_sides") else "predicts"
    aims = []
    for secret in secrets:
        left, right = (listed(f"“{each}”" for each in secret[side]) for side in SIDES)
        wordings = {
            "item": f"every rule that {verb} {right}",
            "rule": f"the rule from {left} to {right}",
            "itemset": f"that {right} go together",
        }
        aims.append(wordings[secret["kind"]])
    if more := secrets.total - len(secrets):
        aims.append(f"{more:,} more")
    least = given["min_count"] or percent(given["min_support"])
    limits = [f"hold in at least {least} {'baskets' if given['min_count'] else 'of the baskets'}"]
    if given["min_confidence"] is not None:
        limits.append(f"are right at least {percent(given['min_confidence'])} of the time")
    if given["min_lift"]:
        limits.append(f"have a lift of at least {given['min_lift']:g}")
    if given["max_length"]:
        limits.append(f"have at most {counted(given['max_length'], 'item')}")
    margin = given["margin"] and f", or whose thresholds are up to {percent(given['margin'])} lower"
    return (
        f"The aim was to hide {listed(aims)}, from a miner who looks for rules that "
        f"{listed(limits)}{margin or ''}."
    )


def _method(reader: Reader) -> str:
    if (method := reader.run.options["method"]) == "thin":
        return (
            "Where an item gave a secret away, a random share of its lines was deleted from a "
            "copy, so that it looks less popular. The copy was then mined again as a check."
        )
    return (
        f"A copy was edited by the {method} method, and then mined again as a check. That method "
        "leaves rules just under the thresholds, where a recipient can tell what was hidden."
    )


def _counted_rules(reader: Reader) -> str:
    (effects,) = reader.first("side_effects")
    length = effects.get("counted_length")
    return (
        ""
        if effects.get("counts_every_rule", True)
        else " Only rules that hold a hidden item are counted, since the edits spare the rest."
    ) + (f" There were too many to count any of more than {length} items." if length else "")


def _coverage(reader: Reader) -> list[Section]:
    """A run of 0.2.0 covered one reading, and wrote every column."""
    if "readings" not in reader.tables:
        return []
    columns = reader.first("file_columns")
    uncovered = [row["column_name"] for row in columns if row["role"] == "not covered"]
    return [
        Section(
            "The readings that were checked",
            "A recipient can make baskets from the file in more than one way: by another column, "
            "with other spellings, a group at a time, or with earlier releases stacked on. Each "
            "row is one such reading, with the sensitive rules that it showed when its turn came, "
            "and those that are left.",
            listing=reader.first(
                "readings", ("reading", *READING_COLUMNS, "rules_found", "rules_left")
            ),
        ),
        Section(
            "The columns of the file",
            f"No check covers {listed(uncovered)}, which could give a rule or an edit away."
            if uncovered
            else "The file holds no column that the check does not cover.",
            listing=columns,
        ),
    ]


def _answer(found: Row) -> str:
    if found["sensitive_after"]:
        return f"Not yet: {counted(found['sensitive_after'], 'sensitive rule')} can still be mined."
    if not found["edits"]:
        return "Yes, as it is: no sensitive rule can be mined at these thresholds."
    altered = share(found["altered_baskets"] / found["baskets"])
    return f"After edits to {altered} of the baskets, no sensitive rule reaches the thresholds."


def _before_and_after(before: list[float], after: list[float]) -> list[Series]:
    return [Series("Before", before, GREY), Series("After", after, BLUE)]
