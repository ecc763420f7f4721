"""The report of `detect`."""

from dataclasses import replace

from robustsql.reports.charts import GREY, RED, Bars, Columns, Series
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader, Rows
from robustsql.reports.wording import listed, number

MOST_ITEMS_NAMED = 3


def page(reader: Reader) -> Page:
    bands = reader.query("score_bands")
    suspects = reader.first("suspects", order=("-is_flagged", "-score"))
    attacked = reader.first("attacked_items", order=("-evidence",))
    flagged = sum(bands.column("flagged"))
    scores = Columns(
        "scores",
        "Accounts by score",
        [f"{lowest:.1f}" for lowest in bands.column("lowest")],
        [
            Series("Not flagged", bands.column("cleared"), GREY),
            Series("Flagged", bands.column("flagged"), RED),
        ],
        "Score, in tenths: higher is more suspect",
        "Accounts",
    )
    return Page(
        "Are fake accounts already at work?",
        _answer(flagged, suspects.total, attacked),
        "Fake accounts come in groups: they resemble each other, and they all give the same item "
        "an extreme rating. The ratings were searched for such groups, and each account got a "
        "score from 0 to 1. A flag is a reason to look at an account, not proof: a club of real "
        "fans can look the same.",
        [
            Tile(number(suspects.total), "accounts examined"),
            Tile(number(flagged), "flagged"),
            Tile(number(attacked.total), "likely targets"),
        ],
        [bands, attacked],
        [
            Section(
                "How the accounts score",
                "Each column counts the accounts in a tenth of the scale. A separate heap on the "
                "right is a group that stands apart from everyone else.",
                [scores],
                [bands],
            ),
            _attacked_items(attacked),
            Section(
                "The suspects, and why",
                "The accounts with the highest scores come first, each with what sets it apart.",
                listing=suspects,
            ),
        ],
    )


def _answer(flagged: int, users: int, attacked: Rows) -> str:
    if not flagged:
        return f"None of the {users:,} accounts looks fake."
    answer = f"{flagged:,} of {users:,} accounts {'looks' if flagged == 1 else 'look'} fake."
    if not attacked:
        return answer
    first = replace(attacked, rows=attacked.rows[:MOST_ITEMS_NAMED])
    aims = [
        f"{'promote' if intent == 'push' else 'bury'} {listed(items.column('item_id'))}"
        for intent, items in first.by("intent").items()
    ]
    others = ", among others" if attacked.total > MOST_ITEMS_NAMED else ""
    return f"{answer} The aim seems to be to {', and to '.join(aims)}{others}."


def _attacked_items(attacked: Rows) -> Section:
    most = Bars.MOST_LABELS
    series = [
        Series("By chance", attacked.column("expected_backers")[:most], GREY),
        Series("Found", attacked.column("backers")[:most], RED),
    ]
    items = attacked.column("item_id")[:most]
    return Section(
        "The items under attack",
        "The bars set the look-alike accounts that back an item against how many chance would "
        "give. The table has its mean rating with and without the flagged accounts.",
        [Bars("attacked-items", "Look-alikes who back each item", items, series, "Accounts")],
        listing=attacked,
    )
