"""The file formats of this field. Each is rewritten as plain text, which the usual path reads."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, takewhile

from robustsql.data.reading.values import NEARLY_ALL, Values, share
from robustsql.errors import RobustSQLError

Cells = Sequence[str]

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ARFF_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_ARFF_VALUE = re.compile(rf"{_QUOTED}|[^,\s][^,\t]*")
_ARFF_ENTRY = re.compile(rf"(\d+)\s+({_QUOTED}|[^,}}]+)")
_SPMF_NOTE = re.compile("@(CONVERTED_FROM_|ITEM=|FILETYPE=|SOURCE=)")
_SPMF_NAME = re.compile(r"@ITEM=(-?\d+)=(.*)")
_SPMF_UTILITIES = re.compile(r"\d+( +\d+)* *: *-?[\d.]+ *: *-?[\d.]+( +-?[\d.]+)*( *:.*)?")
_SPMF_SEQUENCE = re.compile(r"\S.* -1 +-2( +SUtility:\S+)?")
# A second colon makes them separators, as in MovieLens 1M.
_LABELLED = re.compile(
    r"\[?([^\W\d]{0,12} ?\d+)"
    r"(:(?!\d*:) *|[.)\]] +| *= *(?=[\[{])| +(?=[^,]+,|[\[{])|, *(?=[\[{]))([^\s,].*)"
)
_AMOUNT = re.compile(r"(.*?)\s*=\s*(\d+(?:\.\d*)?)")
_ORANGE_FLAGS = {"", "class", "c", "meta", "m", "ignore", "i", "weight", "w"}
_NOT_READ = {
    "a web page or XML": r"<(\?xml|!doctype|html)",
    "a Git LFS pointer, and not the data": r"version https://git-lfs",
    "in Matrix Market format": r"%%MatrixMarket",
    "a SQL script": r"(create table|insert into|drop table if|-- \w+ (database )?dump)\b",
    "in LIBSVM format": r"[-+]?[\d.]+([\s,]+\d+:[-+\d.e]+){2,}$",
    "a list of lists, which is read from a .json file": r"(\w+ *= *)?\[( *$| *\[|.*\],$)",
    "a database's output with a field on each line": r"\*+ \d+\. row \*|-\[ record \d+ \]",
    "a list of mined patterns, and not of baskets": r".* #SUP: *\d",
}


@dataclass
class Form:
    """A format that was recognised. What it finds on the way is filled in as it is rewritten."""

    name: str
    rewrite: Callable[["Form", Iterator[str]], Iterable[Cells]]
    # The options that read the result.
    header: str = "yes"
    separator: str = ","
    # Whether the rewritten lines, below `preamble`, are in the format still.
    is_faithful: bool = False
    preamble: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)


def find_form(lines: Sequence[str], suffix: str, label: object) -> Form | None:
    """The format that a file's first lines are in, unless they are plain text."""
    texts = [text for line in lines if (text := line.strip())]
    for name, pattern in _NOT_READ.items():
        if texts and re.match(pattern, texts[0], re.IGNORECASE):
            raise RobustSQLError(f"{label} is {name}. Save the data as CSV.")
    data = [text for text in texts if text[0] not in "#%@"]
    if any(re.match(r"@(relation|attribute)\s", text, re.IGNORECASE) for text in texts) or (
        suffix == ".arff" and not data
    ):
        return Form("ARFF", _arff)
    has_marks = any(all(map(each.fullmatch, data)) for each in (_SPMF_UTILITIES, _SPMF_SEQUENCE))
    if (data and has_marks) or any(map(_SPMF_NOTE.match, texts)):
        return Form("SPMF", _spmf, header="no", separator=" ", is_faithful=True)
    if len(data) > 1 and re.fullmatch(r"\d+:", data[0]):
        return Form("Netflix Prize", _netflix)
    if suffix == ".basket" and any(_AMOUNT.fullmatch(cell) for cell in ",".join(data).split(",")):
        return Form("Orange", _orange_baskets, header="no")
    has_types = len(lines) > 3 and re.search(r"\b(d|discrete|c|continuous|s|string)\b", lines[1])
    if suffix == ".tab" and has_types and set(lines[2].strip().split("\t")) <= _ORANGE_FLAGS:
        return Form("Orange", _orange_table)
    return Form("labelled lines", _labelled) if _are_labelled(data) else None


def _are_labelled(lines: Sequence[str]) -> bool:
    """Whether lines are such as "T1: tea, jam" or "1. tea": the id is set off in its own way."""
    found = [_LABELLED.fullmatch(line) for line in lines]
    labels = Values([each[1] for each in found if each])
    is_set_off = share(each and (each[2].strip() or labels.stem) for each in found) > 1 / 2
    is_spaced = share(map(re.compile(r"\w+ ").match, lines)) >= NEARLY_ALL and "," in "".join(lines)
    has_labels = labels.stem is not None and labels.is_unique and len(labels.cells) > 1
    return has_labels and (share(found) == 1 or is_spaced) and is_set_off


def _labelled(_: Form, lines: Iterator[str]) -> Iterator[Cells]:
    yield "basket_id", "items"
    for line in filter(None, map(str.strip, lines)):
        found = _LABELLED.fullmatch(line)
        yield (found[1], found[3]) if found else re.split(r"[:, ]\s*", line, maxsplit=1)


def _arff(_: Form, lines: Iterator[str]) -> Iterator[Cells]:
    texts = (text for line in lines if (text := line.strip()) and text[0] != "%")
    head = takewhile(lambda text: not text.lower().startswith("@data"), texts)
    attributes = list(filter(None, map(_ARFF_ATTRIBUTE.match, head)))
    yield [_unquoted(each[1]) for each in attributes]
    omitted = [_omitted_value(each[2]) for each in attributes]
    for text in texts:
        if text[0] == "{":
            given = {
                **dict(enumerate(omitted)),
                **{int(at): value for at, value in _ARFF_ENTRY.findall(text)},
            }
            values = list(given.values())
        else:
            # A weight in braces may follow the values.
            values = _ARFF_VALUE.findall(re.sub(r",\s*\{[\d.]+\}$", "", text))
            if len(values) != len(attributes):
                values = re.findall(rf"{_QUOTED}|[^,\s]+", text)
        if len(values) != len(attributes):
            raise RobustSQLError(
                f"The ARFF row {text[:40]!r} does not fit its {len(attributes)} attributes."
            )
        yield list(map(_unquoted, values))


def _omitted_value(kind: str) -> str:
    """What a sparse row leaves out: 0, or the first of several values. An only value is an item."""
    if kind.lower().startswith("relational"):
        raise RobustSQLError("ARFF's relational attributes are not read. Flatten them in Weka.")
    if "{" not in kind:
        return "0"
    first, *others = _ARFF_VALUE.findall(kind.strip("{} ")) or [""]
    return str(first) if others else ""


def _unquoted(value: str) -> str:
    value = value.strip()
    if value[:1] in ("'", '"') and value[-1] == value[0]:
        return re.sub(r"\\(.)", r"\1", value[1:-1])
    return "" if value == "?" else value


def _spmf(form: Form, lines: Iterator[str]) -> Iterator[Cells]:
    """A sequence is the basket of all its items. Utilities and times are left out."""
    for line in filter(None, map(str.strip, lines)):
        if line[0] == "@":
            form.preamble.append(line)
            if (named := _SPMF_NAME.fullmatch(line)) and not named[1].startswith("-"):
                form.names[named[1]] = named[2]
        elif line[0] not in "#%":
            words = re.sub(r"\[[^\]]*\]|<\d+>|SUtility.*|:.*", "", line).split()
            items = [word for word in words if word not in ("-1", "-2")]
            form.is_faithful &= items == line.split()
            yield items


def _netflix(_: Form, lines: Iterator[str]) -> Iterator[Cells]:
    """A line such as "17:" names the film that the lines below it are about."""
    film, header = "", None
    for line in filter(None, map(str.strip, lines)):
        if line.endswith(":"):
            film = line[:-1]
            continue
        cells = line.split(",")
        if header is None:
            others = ("date" if "-" in cell[1:] else "rating" for cell in cells[1:])
            yield (header := ("movie_id", "user_id", *others))
        yield film, *cells


def _orange_baskets(_: Form, lines: Iterator[str]) -> Iterator[Cells]:
    """An item may have its quantity, as in tea=2."""
    for cells in csv.reader(lines, skipinitialspace=True):
        amounts = (_AMOUNT.fullmatch(cell.strip()) or ("", cell, "1") for cell in cells)
        yield [each[1] for each in amounts if float(each[2])]


def _orange_table(_: Form, lines: Iterator[str]) -> Iterator[Cells]:
    """The second and third lines give the columns' types and roles."""
    rows = csv.reader(lines, delimiter="\t")
    names, _types, _roles = next(rows), next(rows), next(rows)
    return chain([names], rows)
