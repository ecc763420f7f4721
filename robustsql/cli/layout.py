"""Lays out text for a terminal."""

import re
import sys
import textwrap

from rich.cells import cell_len, chop_cells

from robustsql.printable import plain

PROSE_WIDTH = 80

# A flag stays on one line with its value.
_FLAG_OR_WORD = re.compile(r"""(?:--\S+ (?!--))?(?:"[^"]*"|'[^']*'|\S)+""")


def wrapped(text: str, width: int, indent: str = "  ") -> list[str]:
    if cell_len(text) <= width:
        return [text]
    lines = textwrap.wrap(text, width, break_on_hyphens=False, subsequent_indent=indent)
    return [piece for line in lines for piece in chop_cells(line, width)] or [""]


def shell_lines(command: str, width: int) -> str:
    """A command, indented and continued over as many lines as it needs."""
    lines = [" "]
    for word in _FLAG_OR_WORD.findall(command):
        if len(f"{lines[-1]} {word} \\") > width:
            lines.append("   ")
        lines[-1] += f" {word}"
    return " \\\n".join(lines)


def error_text(error: Exception) -> str:
    """Wrapped on a screen. In a log or a pipe an error stays on its line, to be searched for."""
    lines = plain(str(error), allowed="\n").split("\n")
    if sys.stderr.isatty():
        width = PROSE_WIDTH - len("Error: ")
        lines = [piece for line in lines for piece in wrapped(line, width, indent="")]
    return "\n".join(lines)
