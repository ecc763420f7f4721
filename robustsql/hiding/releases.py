"""Earlier releases of the same data, which a recipient can lay beside this one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from robustsql.engine import Executor, Table
from robustsql.errors import RobustSQLError
from robustsql.hiding.alignment import aligned
from robustsql.hiding.datasets import Dataset

# How many baskets on each side show whether an emptied one was in a release. With several, that
# holds where ids are not in the order of time too. A few new baskets are withheld with them.
NEIGHBOURS = 10


@dataclass(frozen=True)
class Release:
    # As in `Dataset`.
    unit: int | None
    # Whether it uses the source's basket ids for other baskets, as a file's line numbers do.
    has_own_ids: bool


@dataclass(frozen=True)
class Earlier:
    releases: tuple[Release, ...]
    # The lines of them all, by the number of their release.
    lines: Table
    # The source's lines that they have.
    released: Table
    # Whether baskets have ids that a reader can stack them by.
    has_ids: bool
    # The items that they are known to have hidden, as they were mined.
    hidden: tuple[str, ...] = ()

    @property
    def has_own_ids(self) -> bool:
        return any(each.has_own_ids for each in self.releases)


def compare_releases(
    sql: Executor,
    data: Dataset,
    files: Sequence[str],
    load: Callable[[str], Dataset],
    has_ids: bool,
) -> Earlier:
    source = sql.scratch("hiding/releases/source_lines", data=data)
    lines = sql.scratch("hiding/releases/earlier_lines", data=data, release=0)
    releases = []
    for number, file in enumerate(files, 1):
        with sql.throwaway():
            found = load(file) if has_ids else aligned(sql, load(file), data)
            lines = sql.append(lines, "hiding/releases/earlier_lines", data=found, release=number)
        shared, within, has_common_item = sql.row(
            "hiding/releases/overlap", earlier=lines, release=number, source=source
        )
        if not has_common_item:
            raise RobustSQLError(
                f"{file} has no item in common with the source. Give --after an earlier release "
                "of the same data."
            )
        # A release only lacks lines. If most of its baskets have others, they are other baskets.
        has_own_ids = 2 * within <= shared and (shared > 0 or not has_ids)
        releases.append(Release(found.unit, has_own_ids))
        if has_own_ids and not has_ids:
            sql.note(
                f"The baskets have no ids, and those of {file} were not found in the source, "
                "so they count as other baskets. If the two overlap, give the baskets ids."
            )
    released = sql.scratch(
        "hiding/releases/released_lines",
        earlier=lines,
        source=source,
        releases=[at for at, each in enumerate(releases, 1) if has_ids or not each.has_own_ids],
    )
    sql.drop(source)
    return Earlier(tuple(releases), lines, released, has_ids)
