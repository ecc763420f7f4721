"""Runs a method until mining finds no secret under any reading, and compares before and after."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import cycle

from robustsql.data.baskets import Baskets
from robustsql.engine import Executor, Name, Table
from robustsql.errors import RobustSQLError
from robustsql.hiding import paper
from robustsql.hiding.cover import Round, cover
from robustsql.hiding.datasets import Dataset
from robustsql.hiding.readings import Reading, Readings
from robustsql.hiding.releases import NEIGHBOURS, Earlier
from robustsql.hiding.side_effects import Verdict, keep_readings, keep_side_effects
from robustsql.hiding.survey import Survey, Task, survey
from robustsql.hiding.thin import basket_sizes, thin
from robustsql.printable import counted

PAPER_METHODS = ("dcbs", "dcds", "dcis")
METHODS = ("thin", "cover", *PAPER_METHODS)


@dataclass(frozen=True)
class Outcome:
    # The result as the plain reading mines it.
    after: Baskets
    # One for each reading. The plain one is first.
    verdicts: list[Verdict]
    # (basket_id, item_id, action), in the source's ids.
    edits: Table
    side_effects: Table

    @property
    def leaks(self) -> int:
        """The sensitive rules that are still minable."""
        return sum(each.rules_left for each in self.verdicts)


def sanitize(
    sql: Executor, data: Dataset, task: Task, method: str, earlier: Earlier | None = None
) -> Outcome:
    # An insertion, or a user's mean that moves, changes rules that hold no hidden item.
    if method == "dcis" or data.has_ratings:
        task = replace(task, mines_everything=True)
    editor = _Editor(sql, data, task, method, earlier)
    before = editor.plain_survey()
    if earlier:
        editor.agree_with(earlier)
    if method in PAPER_METHODS:
        editor.follow_paper(before)
    verdicts = editor.settle()
    verdicts[0] = replace(verdicts[0], rules_found=before.leaks)
    after = editor.plain_survey()

    if method == "cover":
        _keep_rounds(sql, editor.passes)
    if after.task.emptied == after.task.baskets:
        raise RobustSQLError("No line would be left. Hide fewer items, or use --method cover.")
    lines = editor.plain_lines
    sql.keep("hiding/data/sanitized", lines=lines, unit=data.unit, has_inserts=method == "dcis")
    edits = sql.keep("hiding/data/edits", edits=editor.edits)
    keep_readings(sql, data.columns, editor.readings.all, verdicts)
    side_effects = keep_side_effects(sql, task, before, after, edits, verdicts)
    return Outcome(after.baskets, verdicts, edits, side_effects)


class _Editor:
    """Holds the edits so far, in the source's ids. A method sees one reading's ids at a time."""

    def __init__(
        self, sql: Executor, data: Dataset, task: Task, method: str, earlier: Earlier | None
    ) -> None:
        self.sql, self.data, self.task, self.method, self.earlier = sql, data, task, method, earlier
        self.readings = Readings(sql, data, task.secrets, earlier)
        self.edits = sql.scratch("hiding/no_edits", "draft_edits", lines=data.lines)
        self.passes: list[list[Round]] = []
        self.plain_lines = data.lines
        self._may_have_emptied = False
        self._sizes = None
        if method == "thin":
            self._sizes = basket_sizes(sql, data.lines, task.guarded.min_count)
        # The plain reading's latest survey, by the number of edits that it saw.
        self._plain: dict[int, Survey] = {}

    def plain_survey(self) -> Survey:
        sql, data, edits = self.sql, self.data, self.edits
        if edits.rows not in self._plain:
            for seen, stale in self._plain.items():
                if seen:
                    sql.drop(self.plain_lines, stale.baskets.lines, stale.minable)
            with sql.prefixed("proof") if edits.rows else nullcontext():
                self.plain_lines = data.edited(sql, edits, has_inserts=self.method == "dcis")
                lines = data.as_mined(sql, self.plain_lines)
                self._plain = {edits.rows: self._mined(lines, self.task, self.readings.plain)}
        return self._plain[edits.rows]

    def agree_with(self, earlier: Earlier) -> None:
        """Withhold what the earlier releases did, and thin the new baskets as theirs were."""
        sql, readings = self.sql, self.readings
        deletable = sql.scratch(
            "hiding/releases/deletable_items",
            lines=self.data.lines,
            namings=[(readings.links(each), each.secrets.table) for each in readings.namings],
            hidden_before=earlier.hidden,
            has_ratings=self.data.has_ratings,
        )
        absent = sql.scratch(
            "hiding/releases/absent_lines",
            data=self.data,
            released=earlier.released,
            deletable=deletable,
            neighbours=NEIGHBOURS,
        )
        self.edits = sql.append(
            self.edits, "hiding/releases/withheld_edits", absent=absent, deletable=deletable
        )
        self._may_have_emptied = self.edits.rows > 0
        if added := absent.rows - self.edits.rows:
            sql.note(
                f"Baskets that were released before have {counted(added, 'more line')} of other "
                "items now. If one of those items was hidden then, name it again."
            )
        if self.edits.rows and self.method == "thin" and not earlier.has_own_ids:
            with sql.throwaway():
                self._thin(readings.plain, None, may_empty=True)

    def follow_paper(self, before: Survey) -> None:
        sql, task = self.sql, self.task
        edits = sql.scratch("hiding/no_edits", lines=before.baskets.lines)
        if self.method == "dcbs":
            edits = paper.dcbs(sql, before, task, edits)
        else:
            edits = paper.by_rescanning(sql, before, task, edits, inserts=self.method == "dcis")
        if self.data.has_ratings:
            self._delete(self._open_lines(self.readings.plain), edits)
        else:
            self.edits = edits
        if self.method == "dcis":
            lines = self.data.edited(sql, edits, has_inserts=True)
            self.readings = Readings(sql, Dataset(lines, task.baskets, lines), task.secrets, None)

    def settle(self) -> list[Verdict]:
        """Go round the readings until all have been mined since the last edit."""
        readings = self.readings.all
        verdicts: dict[int, Verdict] = {}
        settled = 0
        with self.sql.progress("readings"):
            for at, reading in cycle(enumerate(readings)):
                edit_count = self.edits.rows
                verdict = self._settle(reading)
                verdicts[at] = replace(verdict, rules_found=verdicts.get(at, verdict).rules_found)
                settled = settled + 1 if self.edits.rows == edit_count else 1
                if settled == len(readings):
                    break
        return list(verdicts.values())

    def _settle(self, reading: Reading) -> Verdict:
        """Each pass deletes something, so this ends. One is enough for most baskets."""
        leaks = []
        while True:
            with nullcontext() if reading.is_plain else self.sql.throwaway():
                found = self.plain_survey() if reading.is_plain else self._survey(reading)
                leaks.append(found.leaks)
                if (
                    not found.leaks
                    or self.method in PAPER_METHODS
                    or not self._hide(reading, found)
                ):
                    return Verdict(found.task, leaks[0], leaks[-1])

    def _survey(self, reading: Reading) -> Survey:
        sql, data = self.sql, self.data
        with sql.prefixed(f"reading_{self.readings.all.index(reading) + 1}"):
            links = self.readings.links(reading)
            lines = sql.scratch(
                "hiding/readings/read_lines",
                links=links,
                edits=self.edits if self.method != "dcis" else None,
                has_ratings=data.has_ratings,
            )
            task = replace(self.task, secrets=reading.secrets, mines_everything=False)
            if not reading.has_plain_baskets:
                task = replace(task, baskets=self._basket_count(links, "read_basket"))
            return self._mined(data.as_mined(sql, lines, has_repeats=True), task, reading)

    def _basket_count(self, lines: Table, column: str = "basket_id") -> int:
        return int(self.sql.value("hiding/data/basket_count", lines=lines, basket=Name(column)))

    def _mined(self, lines: Table, task: Task, reading: Reading) -> Survey:
        if self._may_have_emptied or (self.edits.rows and not reading.has_plain_baskets):
            task = replace(task, emptied=task.baskets - self._basket_count(lines))
        baskets = Baskets(lines, task.baskets, listed=self.data.listed)
        return survey(self.sql, baskets, task, self.method == "thin")

    def _hide(self, reading: Reading, found: Survey) -> bool:
        """One pass against a reading. False if nothing that could help may be deleted."""
        with self.sql.throwaway(), self.sql.prefixed("pass"):
            # Sparing the baskets that hold only a thinned item would leave it alone too often.
            if self.method == "thin":
                return self._thin(reading, found, may_empty=True)
            if self._cover(reading, found) or self._thin(reading, found, may_empty=False):
                return True
            # A basket's only line is in no rule, unless the reader joins that basket to others.
            joins_baskets = reading.basket or reading.releases == "stacked"
            return bool(joins_baskets) and self._thin(reading, found, may_empty=True)

    def _cover(self, reading: Reading, found: Survey) -> bool:
        open_lines, fixed = self._open_lines(reading), None
        if reading.basket or self.earlier:
            fixed = self.sql.scratch("hiding/cover/fixed_baskets", open_lines=open_lines)
        deletions, rounds = cover(self.sql, found, fixed)
        self.passes.append(rounds)
        return deletions is not None and self._delete(open_lines, deletions)

    def _thin(self, reading: Reading, found: Survey | None, may_empty: bool) -> bool:
        self._may_have_emptied |= may_empty
        open_lines = self._open_lines(reading, may_empty)
        is_first = reading.is_plain and not self.edits.rows
        # Another reader's baskets have other sizes, and take few edits once these are done.
        sizes = self._sizes if reading.is_plain else None
        deletions = thin(
            self.sql, self.data, open_lines, self.edits, self.task.seed, found, is_first, sizes
        )
        return self._delete(open_lines, deletions, may_empty)

    def _open_lines(self, reading: Reading, may_empty: bool = False) -> Table:
        return self.sql.scratch(
            "hiding/readings/open_lines",
            links=self.readings.links(reading),
            secrets=reading.secrets.table,
            lines=self.data.lines,
            edits=self.edits,
            released=self.earlier and self.earlier.released,
            has_ratings=self.data.has_ratings,
            may_empty=may_empty,
        )

    def _delete(self, open_lines: Table, deletions: Table, may_empty: bool = False) -> bool:
        edit_count = self.edits.rows
        self.edits = self.sql.append(
            self.edits,
            "hiding/readings/source_edits",
            open_lines=open_lines,
            deletions=deletions,
            may_empty=may_empty,
        )
        return self.edits.rows > edit_count


def _keep_rounds(sql: Executor, passes: list[list[Round]]) -> None:
    rounds = [each for rounds in passes for each in rounds]
    sql.keep(
        "hiding/cover/cover_rounds",
        passes=[number for number, rounds in enumerate(passes, 1) for _ in rounds],
        rounds=range(1, len(rounds) + 1),
        open_rules=[each.open_rules for each in rounds],
        deletions=[each.picks.rows for each in rounds],
    )
