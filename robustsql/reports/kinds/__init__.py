"""What the report of each command says."""

from collections.abc import Callable

from robustsql.reports.kinds import audit, data, detect, evaluate, exposure, hide, mine, reproduce
from robustsql.reports.page import Page, Section
from robustsql.reports.reader import Reader

PAGES: dict[str, Callable[[Reader], Page]] = {
    "audit": audit.page,
    "detect": detect.page,
    "evaluate": evaluate.page,
    "exposure": exposure.page,
    "generate": data.generate_page,
    "hide": hide.page,
    "inject": data.inject_page,
    "mine": mine.page,
    "recommend": data.recommend_page,
    "reproduce": reproduce.page,
}


def page_of(reader: Reader) -> Page:
    run = reader.run
    if run.status == "finished":
        return PAGES.get(run.command, _plain_page)(reader)
    return Page(
        "What happened to this run?",
        f"This run {'failed' if run.status == 'failed' else 'was interrupted'}, "
        "so it has no result.",
        "Its tables may be partial, so no figure is drawn from them. Below are its input, the "
        "command that repeats it, and any steps that it saved before it stopped.",
    )


def _plain_page(reader: Reader) -> Page:
    """For a command that this version does not know, in a workspace that a later one wrote."""
    summary = reader.run.summary
    sections = []
    if summary.table:
        rows = reader.first(summary.table, summary.columns, summary.order)
        sections = [Section("The result", "", listing=rows)]
    background = f"This is a run of {reader.run.command}, which has no charts."
    return Page("What did this run find?", summary.finding, background, sections=sections)
