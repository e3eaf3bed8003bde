"""This module reads a spreadsheet as people really save one: with any separator, and titles and empty rows about it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import isclose
from typing import NamedTuple

from calculators.numbers import read_number
from calculators.units import PLAIN
from rules_core import InputError

_DELIMITERS = "\t;,|"
_QUOTED = re.compile(rf'(?:^|(?<=[{_DELIMITERS}])) *"(?:[^"]|"")*+(?:" *(?=[{_DELIMITERS}\r\n]|\Z)|\Z)', re.MULTILINE)
_SAMPLE = 20_000
_END = "\x03"
"""This is added as a last row, which a quotation mark that is never closed will swallow."""


class Spreadsheet(NamedTuple):
    rows: list[list[str]]
    """The header comes first. All are of one length, and no row or column is empty."""
    lines: list[int]
    """These are the lines on which the rows start."""
    titles: list[str]
    """These are the lines that stood above the header."""
    delimiter: str = ""


class SpreadsheetError(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def is_spreadsheet(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv"))


def read_csv(text: str) -> Spreadsheet:
    """Return the table in a CSV or TSV file. Raises SpreadsheetError."""
    if named := re.match(r'"?sep=(.)"?[,;]*\n', text):  # Excel names the separator in this way.
        delimiter, text = named[1], text[named.end() - 1 :]
    else:
        # What is inside a quoted cell says nothing of the separator, whichever separator that cell follows.
        sample = _QUOTED.sub("x", text[:_SAMPLE])
        delimiter = max(_DELIMITERS, key=lambda each: _regularity(sample, each))
        if not _regularity(sample, delimiter):
            delimiter = "\t"  # The file has one column, whose commas are its own.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise SpreadsheetError(lines[-1], f"this row cannot be read: {error}") from error
    if rows.pop() != [_END]:
        raise SpreadsheetError(lines[-2], "a quotation mark is opened in this row, and never closed")
    sheet = tidy(rows, lines)
    kept = [
        place
        for place in range(len(sheet.rows))
        if not _is_units(sheet.rows, place) and not _is_total(sheet.rows, place)
    ]
    return Spreadsheet(
        [sheet.rows[each] for each in kept], [sheet.lines[each] for each in kept], sheet.titles, delimiter
    )


def _is_units(rows: list[list[str]], place: int) -> bool:
    """Say whether this is a line of units: under the header, with no name, and only words over columns of figures."""
    if place != 1 or len(rows) < 3 or rows[1][0] or not rows[2][0]:
        return False
    return all(
        _figure(cell) is None and _figure(below) is not None for cell, below in zip(*rows[1:3], strict=True) if cell
    )


def _is_total(rows: list[list[str]], place: int) -> bool:
    """Say whether this is a row of totals. It must add up, since a game may have a row named Total, as for cover."""
    if place != len(rows) - 1 or place < 3 or not re.fullmatch(r"(grand )?totals?:?|sum", rows[place][0].lower()):
        return False
    columns = [[_figure(cell) or 0 for cell in column] for column in zip(*rows[1:], strict=True)]
    sums = [isclose(sum(column[:-1]), column[-1]) for column in columns if column[-1]]
    return bool(sums) and all(sums)


def _figure(cell: str) -> Fraction | None:
    """Return the number in a cell that has no letters. The file's language is not known, so 1.500 is in thousands."""
    try:
        return None if any(map(str.isalpha, cell)) else read_number(cell, PLAIN, whole=True)
    except InputError:
        return None


def _regularity(sample: str, delimiter: str) -> int:
    """Return how many rows have the commonest number of cells, if that is more than one."""
    rows = csv.reader(io.StringIO(sample.replace("\0", "")), delimiter=delimiter, skipinitialspace=True)
    widths = Counter(len(row) for row in rows if row)
    count = max((count for width, count in widths.items() if width > 1), default=0)
    return count if count > widths[1] or (count > 1 and delimiter != ",") else 0


def tidy(cells: Iterable[Sequence[str]], lines: Sequence[int] = ()) -> Spreadsheet:
    """Return the table among a sheet's cells. Raises SpreadsheetError."""
    rows = {
        lines[place] if lines else place + 1: [" ".join(cell.split()) for cell in row]
        for place, row in enumerate(cells)
    }
    rows = {line: row for line, row in rows.items() if any(row)}
    if not rows:
        raise SpreadsheetError(1, "there is no table in this file")
    filled = {line: sum(map(bool, row)) for line, row in rows.items()}
    widest = max(filled.values())
    # A title or a note fills one cell, or far fewer than the table does.
    first = next(line for line, count in filled.items() if count == widest or count > max(1, widest / 2))
    titles = [" ".join(filter(None, rows.pop(line))) for line in filled if line < first]
    header = rows[first]
    rows = {line: row for line, row in rows.items() if line == first or row != header}
    for line, row in rows.items():
        if any(row[len(header) :]):
            message = f"this row has {len(row)} cells and the header {len(header)}"
            raise SpreadsheetError(line, f"{message}. Put quotation marks round a cell that holds the separator")
    padded = [row + [""] * (len(header) - len(row)) for row in rows.values()]
    used = [column for column in range(len(header)) if any(row[column] for row in padded)]
    return Spreadsheet([[row[column] for column in used] for row in padded], list(rows), titles)
