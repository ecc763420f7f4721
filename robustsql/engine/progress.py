"""Progress bars: on a terminal's stderr, and nowhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBars:
    def __init__(self) -> None:
        self._display: Progress | None = None

    @contextmanager
    def bar(self, label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
        """Show a bar while the block runs, and give it the function that advances the bar."""
        if not (sys.stderr and sys.stderr.isatty()):
            yield lambda: None
            return
        display = self._display = self._display or _new_display()
        task = display.add_task(label, total=total)
        display.start()
        try:
            yield lambda: display.advance(task)
        finally:
            display.remove_task(task)
            if not display.tasks:
                display.stop()


def _new_display() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
