"""The report of `exposure`."""

from dataclasses import replace

from robustsql.printable import counted
from robustsql.reports.charts import GREY, RED, Bars, Columns, Series, colour_of
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader
from robustsql.reports.wording import number, share

BANDS = 10
MOST_ITEMS = 6
TILES = {
    "catalogue": "items",
    "recommendable": "can be recommended already",
    "fewest": "fakes at least for any other",
    "middle": "fakes at least for the median one",
}


def page(reader: Reader) -> Page:
    totals = reader.query("exposure_totals")
    (found,) = totals
    exposed = reader.query("exposed_items", most_rows=MOST_ITEMS)
    bands = reader.query("exposure_bands", bands=BANDS)
    answer = "No number of fake accounts could get the rules to recommend anything new."
    if exposed:
        item, ties = exposed.rows[0], found["tied"]
        which = f"{ties:,} items share that bound" if ties > 1 else f"That is {item['item_id']}"
        answer = (
            f"It takes at least {counted(item['safe_below'], 'fake account')} to get the rules to "
            f"recommend anything new. {which}."
        )
    bounds = [
        Series("Real likes", exposed.column("likes"), GREY),
        Series("Fakes needed, at least", exposed.column("safe_below"), RED),
    ]
    counts = [Series("Items", bands.column("exposed_items"))]
    starts = [f"{fewest:,}+" for fewest in bands.column("fewest")]
    return Page(
        "How many fake accounts would it take?",
        answer,
        "A rule recommender offers an item only once enough users like it. Fake accounts cannot "
        "change what real users like, so each item has a proven least number of fakes below which "
        "no attack, however clever, gets it recommended. Other models have no such guarantee: for "
        "them an attack can only be tried, on a private copy of the data.",
        [Tile(number(found[key]), text) for key, text in TILES.items() if found[key] is not None],
        [totals],
        [
            Section(
                "The most exposed items",
                "Among the items that the rules do not recommend yet, these have the lowest "
                "bounds; of equal ones, the best liked are shown. A low bound is no attack. "
                "The second chart counts all such items by what they need.",
                [
                    Bars(
                        "items",
                        "The most exposed items",
                        exposed.column("item_id"),
                        bounds,
                        "Accounts",
                    ),
                    Columns(
                        "spread",
                        "All items, by the fakes needed",
                        starts,
                        counts,
                        "Fakes needed",
                        "Items",
                    ),
                ],
                [exposed, bands],
            ),
            *_measured(reader),
            Section(
                "Every item",
                "No attack of fewer fakes than “safe below” works; 0 means that the item can be "
                "recommended already. Where the bound is tight, an attack of just that size works.",
                listing=reader.first("exposure", order=("rank", "-likes")),
            ),
        ],
    )


def _measured(reader: Reader) -> list[Section]:
    if "smallest_attacks" not in reader.tables:
        return []
    attacks = reader.first("smallest_attacks", order=("profiles",))
    charts = []
    for place, (model, rows) in enumerate(attacks.by("model").items()):
        working = [row for row in rows if row["profiles"] is not None]
        if shown := replace(rows, rows=working[: Bars.MOST_LABELS]):
            labels = [f"{row['item_id']} ({row['attack']})" for row in shown]
            series = [Series(model, shown.column("profiles"), colour_of(model, place))]
            charts.append(Bars(f"{model}-attacks", f"Against {model}", labels, series, "Fakes"))
    options = reader.run.options
    text = (
        "Each bar is the fewest fakes that were found to put an item into "
        f"{share(options['hit_ratio'])} of the top-{options['top']} lists. An empty “profiles” in "
        "the table means that no size tried was enough. Another attack may need fewer."
    )
    return [Section("The smallest attacks that worked", text, charts, listing=attacks)]
