"""Finds what parts a text file's cells, from its first lines.

DuckDB's sniffer is not asked: it drops the rows of a ragged file, and takes titles for headers.
"""

import csv
from collections.abc import Sequence
from dataclasses import replace

from robustsql.data.reading.lists import bracketed_syntax
from robustsql.data.reading.text.headers import known_names
from robustsql.data.reading.text.lines import (
    Row,
    are_numbers,
    is_even,
)
from robustsql.data.reading.text.titles import MOST_TITLE_ROWS
from robustsql.data.reading.values import (
    Values,
    share,
)

# Where several split every line evenly, the first wins: in "1;2;3,5" the comma is a decimal one.
SEPARATORS = ("::", "\t", ";", "|", ",", "\N{FULLWIDTH COMMA}")


def split_rows(lines: Sequence[str], separator: str) -> list[Row]:
    # The csv module takes a separator of one character only.
    stand_in = separator if len(separator) == 1 else "\x1f"
    texts = (line.replace(separator, stand_in) for line in lines)
    reader = csv.reader(texts, delimiter=stand_in, skipinitialspace=True)
    rows, start = [], 0
    try:
        for record in reader:
            row = Row.of(range(start, reader.line_num), [cell.strip() for cell in record])
            if row.cells:
                rows.append(replace(row, width=len(row.cells)) if separator == " " else row)
            start = reader.line_num
    except csv.Error:
        # A cell too long for the csv module. The rows before it have to do.
        return rows
    return rows


def find_separator(lines: Sequence[str], suffix: str) -> str:
    texts = [line.strip() for line in lines if line.strip()]
    if bracketed_syntax(Values(texts[1:] or texts)):
        # Each line is one list, whose commas part no cells.
        return "\t"
    split = {each: split_rows(lines, each) for each in (*SEPARATORS, " ")}
    shares = {each: share([row.width > 1 for row in rows]) for each, rows in split.items()}
    choices = [each for each in SEPARATORS if shares[each]]
    spaced_numbers = [len(row.cells) > 1 and are_numbers(row.cells) for row in split[" "]]
    is_spaced_table = is_even([row.width for row in split[" "]]) and known_names(split[" "][0]) > 1
    is_spaced = is_spaced_table or share(spaced_numbers) > 1 / 2
    if is_spaced or not (choices or suffix in (".csv", ".tsv")):
        choices.append(" ")

    def merit(separator: str) -> tuple[bool, bool, float]:
        rows = split[separator]
        has_names = any(known_names(row) > 1 for row in rows[:MOST_TITLE_ROWS])
        evenness = 2 if is_even([row.width for row in rows]) else shares[separator]
        # A wrong separator can open a quote that swallows the rest, and one row is always even.
        return has_names, len(rows) > 1, evenness

    return max(choices, key=merit, default="\t" if suffix == ".tsv" else ",")
