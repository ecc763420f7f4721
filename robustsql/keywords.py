"""Rewrites a message for a Python caller, who gives keywords and not flags."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from keyword import iskeyword
from typing import Any

from robustsql.errors import RobustSQLError
from robustsql.options import SWITCH, Kind

_QUOTED_OR_FLAG = re.compile(
    r"""
    # The user's own text, in quotes, stays as it is.
    (?<!\w) (?:'[^']*'|"[^"]*") (?!\w)
    | (?<![^\s(]) --(?P<name>[a-z]+(?:-[a-z]+)*) (?![\w-]|\.\w)
      (?:[ ](?P<word>[a-z]+(?:-[a-z]+)*|\d+(?:\.\d+)?%?) (?![\w-]|,\d))?
    """,
    re.VERBOSE,
)
# Values that a message may suggest for an option that has no list of choices.
_PLAIN_WORDS = ("none", "space", "tab")

Keywords = Mapping[str, Kind[Any] | None]


def with_keywords(message: str, keywords: Keywords) -> str:
    """`--min-support 5%` becomes `min_support="5%"`. Flags of other commands stay."""

    def rewritten(found: re.Match[str]) -> str:
        name, word = (found["name"] or "").replace("-", "_"), found["word"]
        # A keyword cannot be a word of Python's own.
        name += "_" * iskeyword(name)
        rest = f" {word}" if word else ""
        if name not in keywords:
            negated = name.removeprefix("no_")
            return f"`{negated}=False`{rest}" if negated in keywords else found[0]
        kind = keywords[name]
        if kind is SWITCH:
            return f"`{name}=True`{rest}"
        if word and word[-1].isdigit():
            return f"`{name}={word}`"
        if word and (word[-1] == "%" or word in (*_PLAIN_WORDS, *(kind.choices if kind else ()))):
            return f'`{name}="{word}"`'
        return f"`{name}`{rest}"

    return _QUOTED_OR_FLAG.sub(rewritten, message)


@contextmanager
def naming(keywords: Keywords) -> Iterator[None]:
    """Have an error that leaves the block name these keywords."""
    try:
        yield
    except RobustSQLError as error:
        error.args = (with_keywords(str(error), keywords),)
        raise
