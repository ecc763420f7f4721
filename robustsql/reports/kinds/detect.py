"""The report of `detect`."""

from dataclasses import replace

from robustsql.printable import listed
from robustsql.reports.charts import GREY, RED, Bars, Columns, Series
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Item, Reader, Rows
from robustsql.reports.wording import number

MOST_ITEMS_NAMED = 3
# Without the evidence, which is in nats: the backers against chance say the same.
ATTACKED_COLUMNS = (
    "item_id",
    "intent",
    "backers",
    "expected_backers",
    "mean_rating",
    "mean_rating_unflagged",
)


def page(reader: Reader) -> Page:
    bands = reader.query("score_bands")
    suspects = reader.first("suspects", order=("-is_flagged", "-score"))
    attacked = reader.first("attacked_items", ATTACKED_COLUMNS, order=("-evidence",))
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
        "Fake accounts come in groups, so the data was searched for groups that have more in "
        "common than chance explains. Each account got a score from 0 to 1. A flag is a reason to "
        "look at an account, not proof: a club of real fans can look the same. Nor is the lack of "
        "one an all-clear: hired people and well-made fakes are often missed.",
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
                "Flagged accounts come first, each with its reasons. The rest follow by how "
                "unusual they are, which is an order to review them in and no charge against them.",
                listing=suspects,
            ),
        ],
    )


def _answer(flagged: int, users: int, attacked: Rows) -> str:
    if not flagged:
        return f"None of the {users:,} accounts was flagged."
    answer = f"{flagged:,} of {users:,} accounts {'looks' if flagged == 1 else 'look'} fake."
    if not attacked:
        return f"{answer} No item stands out as the target."
    first = replace(attacked, rows=attacked.rows[:MOST_ITEMS_NAMED])
    aims = [
        f"{'promote' if intent == 'push' else 'bury'} {_named(items.column('item_id'))}"
        for intent, items in first.by("intent").items()
    ]
    others = ", among others" if attacked.total > MOST_ITEMS_NAMED else ""
    return f"{answer} The aim seems to be to {', and to '.join(aims)}{others}."


def _named(items: list[Item]) -> str:
    return listed([f"item {item}" if item.name == item.id else item.name for item in items])


def _attacked_items(attacked: Rows) -> Section:
    most = Bars.MOST_LABELS
    series = [
        Series("By chance", attacked.column("expected_backers")[:most], GREY),
        Series("Found", attacked.column("backers")[:most], RED),
    ]
    items = attacked.column("item_id")[:most]
    return Section(
        "The items under attack",
        "The bars set the flagged accounts that back an item against how many chance would "
        "give. The table has its mean rating, if any, with and without the flagged accounts.",
        [Bars("attacked-items", "Flagged accounts that back each item", items, series, "Accounts")],
        listing=attacked,
    )
