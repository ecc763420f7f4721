"""The report of `hide`."""

from robustsql.printable import counted
from robustsql.reports.charts import BLUE, GREY, Bars, Series
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Row
from robustsql.reports.wording import number, share

CHANGE_COLUMNS = ("change", "antecedent", "consequent", "count_before", "confidence_before")


def page(reader: Reader) -> Page:
    outcomes = reader.query("rule_outcomes")
    (found,) = outcomes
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
        "that one”. A copy was edited until the sensitive rules fell below the thresholds, and "
        "was then mined again as a check. The price is that some harmless rules are lost, and "
        "that some false ones may appear. A miner with lower thresholds may still find more.",
        [
            Tile(
                f"{found['sensitive_before']:,} → {found['sensitive_after']:,}", "sensitive rules"
            ),
            Tile(
                number(found["edits"]), f"edits, in {counted(found['altered_baskets'], 'basket')}"
            ),
            Tile(number(found["lost_rules"]), f"of {found['others_before']:,} other rules lost"),
            Tile(number(found["new_rules"]), "new rules"),
        ],
        [outcomes],
        [
            Section(
                "The rules before and after",
                "The bars count what a miner finds in the original data and in the edited copy. "
                "At best the sensitive rules go to 0 and the others stay as they were.",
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


def _answer(found: Row) -> str:
    if found["sensitive_after"]:
        return f"Not yet: {counted(found['sensitive_after'], 'sensitive rule')} can still be mined."
    if not found["edits"]:
        return "Yes, as it is: no sensitive rule can be mined at these thresholds."
    altered = share(found["altered_baskets"] / found["baskets"])
    return f"After edits to {altered} of the baskets, no sensitive rule reaches the thresholds."


def _before_and_after(before: list[float], after: list[float]) -> list[Series]:
    return [Series("Before", before, GREY), Series("After", after, BLUE)]
