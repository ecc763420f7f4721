"""The reports of the commands whose result is data: `recommend`, `inject` and `generate`."""

from collections.abc import Mapping, Sequence
from typing import Any

from robustsql.engine import Name
from robustsql.printable import counted, listed
from robustsql.reports.charts import GREY, RED, Bars, Columns, Series
from robustsql.reports.page import Page, Section, Tile
from robustsql.reports.reader import Reader
from robustsql.reports.wording import explain_models, number, share

SAMPLE_ROWS = 50
MOST_LEADERS_NAMED = 3


def recommend_page(reader: Reader) -> Page:
    table = reader.tables["recommendations"]
    totals = reader.query("owner_totals", table=table, owner=Name("user_id"))
    (found,) = totals
    columns = [each for each in reader.columns("recommendations") if each != "name"]
    lists = reader.first("recommendations", columns, columns[:2])
    answer, sections = "The model has nothing to recommend here.", []
    if found["owners"] > 1:
        sections = [_tally(reader, "recommendations", "The most recommended items", "Lists")]
        answer = _most_recommended(sections[0].sources[0].rows, found["owners"])
    elif lists:
        best, *others = lists.rows
        tied = [row["item_id"] for row in others if row["score"] == best["score"]]
        answer = f"The best recommendation is {best['item_id']}."
        if tied:
            answer = (
                f"{best['item_id']} ties for the best score with {counted(len(tied), 'other')}."
            )
    text = "Rank 1 is the best. Scores compare within one model, and not between models."
    return Page(
        "What should be recommended?",
        answer,
        "A model learnt from the data, and then ranked the items that each user or cart does not "
        f"have yet. {explain_models([reader.run.options['model']])}",
        [
            Tile(number(found["lines"]), "recommendations"),
            Tile(number(found["catalogue"]), "different items"),
        ],
        [totals],
        [*sections, Section("The recommendations", text, listing=lists)],
    )


def _most_recommended(tally: Sequence[Mapping[str, Any]], lists: int) -> str:
    most = tally[0]["occurrences"]
    leaders = [row["item_id"] for row in tally if row["occurrences"] == most]
    if most == 1:
        return f"No item is in more than one of the {lists:,} lists."
    where = f"in {most:,} of {lists:,} lists"
    if len(leaders) == 1:
        return f"The most recommended item is {leaders[0]}: it is {where}."
    who = listed(leaders) if len(leaders) <= MOST_LEADERS_NAMED else "Several items"
    return f"{who} tie as the most recommended: each is {where}."


def inject_page(reader: Reader) -> Page:
    totals = reader.query("account_totals")
    (found,) = totals
    blending = _blending(reader) if "rating" in reader.columns("ratings") else None
    kind, deed = (
        ("ratings", "gives one item, the target, an extreme rating, and rates some others")
        if blending
        else ("purchases", "holds one item, the target, and some others")
    )
    shares = (
        "The fake accounts of one attack are shared out among its targets."
        if reader.run.options.get("spread")
        else "Each target of each attack has fake accounts of its own."
    )
    attacks = Section("The attacks", shares, listing=reader.first("injections"))
    return Page(
        f"What was added to the {kind}?",
        f"A copy of the {kind} now has {counted(found['fake_accounts'], 'labelled fake account')} "
        f"among {found['real_accounts']:,} real ones.",
        f"Each fake account {deed} "
        "to pass for a real user. The copy is for testing a recommender or a detector of your "
        "own: the labels say which accounts are fake. The source was not changed.",
        [
            Tile(number(found["real_accounts"]), "real accounts"),
            Tile(number(found["fake_accounts"]), "fake accounts"),
        ],
        [totals],
        [blending, attacks] if blending else [attacks],
    )


def _blending(reader: Reader) -> Section | None:
    """None for purchases, which have one rating value."""
    values = reader.query("rating_shares", most_rows=Bars.MOST_LABELS)
    if len(values.rows) < 2:
        return None
    chart = Bars(
        "ratings",
        "How real and fake accounts rate",
        [
            " to ".join(dict.fromkeys(f"{row[end]:g}" for end in ("lowest", "highest")))
            for row in values
        ],
        [
            Series("Real", values.column("real_share"), GREY),
            Series("Fake", values.column("fake_share"), RED),
        ],
        "Share of the ratings",
        share,
    )
    return Section(
        "How well the fakes blend in",
        "Each pair of bars is one rating value. The more alike they are, the harder it is "
        "to tell the fakes by their ratings alone.",
        [chart],
        [values],
    )


def generate_page(reader: Reader) -> Page:
    table = reader.run.summary.table or ""
    owner = "basket" if table == "baskets" else "user"
    shape = {"table": reader.tables[table], "owner": Name(f"{owner}_id")}
    totals, lengths = reader.query("owner_totals", **shape), reader.query("lengths", **shape)
    (found,) = totals
    owners = f"{owner.capitalize()}s"
    chart = Columns(
        "lengths",
        f"{owners} by length",
        [f"{shortest:,}+" for shortest in lengths.column("shortest")],
        [Series(owners, lengths.column("owners"))],
        f"Items per {owner}",
        owners,
    )
    text = "Each column covers lengths up to where the next begins."
    return Page(
        "What does the synthetic data look like?",
        reader.run.summary.finding,
        "This data was drawn at random, and describes no real person. Baskets are noisy copies of "
        "patterns of items, and ratings come from users in groups of similar taste. The same "
        "options and seed give the same rows.",
        [
            Tile(number(found["owners"]), f"{owner}s"),
            Tile(number(found["catalogue"]), "items"),
            Tile(number(found["lines"]), "rows"),
        ],
        [totals],
        [
            Section(f"How many items a {owner} has", text, [chart], [lengths]),
            _tally(reader, table, "The most common items", owners),
            Section("The first rows", "", listing=reader.first(table, most=SAMPLE_ROWS)),
        ],
    )


def _tally(reader: Reader, table: str, title: str, unit: str) -> Section:
    items = reader.query("item_tally", table=reader.tables[table], most_rows=Bars.MOST_LABELS)
    series = [Series(unit, items.column("occurrences"))]
    return Section(
        title,
        f"Each bar counts the {unit.lower()} that have the item.",
        [Bars("items", title, items.column("item_id"), series, unit)],
        [items],
    )
