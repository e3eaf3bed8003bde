"""This module makes each sheet a table under a heading, by whose name formulas and generators can read it."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any

from openpyxl import load_workbook

from site_build.converting.archives import unzipped
from site_build.converting.document import KEY, Block, Document, UnreadableError, decoded
from site_build.converting.hidden_marks import OPEN, marked, runs_of_marked, unmarked
from site_build.converting.sheets.cell_formats import shown
from site_build.converting.sheets.hidden_cells import HiddenCells, sheet_parts
from site_build.project.file_names import title_from
from site_build.project.spreadsheets import Spreadsheet, SpreadsheetError, read_csv, tidy

_MOST_CELLS = 500_000


def read(document: Document) -> None:
    name = title_from(f"{document.file.stem}.md")
    try:
        if document.file.suffix.lower() == ".xlsx":
            _read_workbook(document, name)
        else:
            _add(document, name, name, read_csv(decoded(document)))
    except SpreadsheetError as error:
        raise UnreadableError(f"cannot be read at line {error.line}: {error}") from error


def _read_workbook(document: Document, name: str) -> None:
    with unzipped(document.file) as archive, document.file.open("rb") as file:
        values, formulas = (
            load_workbook(file, read_only=True, data_only=only, keep_links=False) for only in (True, False)
        )
        parts = sheet_parts(archive)
        for number, (sheet, written) in enumerate(zip(values.worksheets, formulas.worksheets, strict=True), 1):
            title = name if re.fullmatch(r"\D+1", sheet.title) and len(values.worksheets) == 1 else sheet.title
            is_shown = sheet.sheet_state == "visible"
            place = f"sheet {sheet.title if is_shown else number}"
            rows = list(_rows(document, place, sheet, written, HiddenCells(archive, parts[sheet.title])))
            if any(map(any, rows)):
                _add_sheet(document, title if is_shown else marked(title), title if is_shown else place, rows)


def _add_sheet(document: Document, title: str, name: str, rows: list[list[str]]) -> None:
    """Add a sheet whose hidden cells are marked. Hidden rows above all the others come last, to be no table's head."""
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) if row else row for row in rows]
    first = next((place for place, row in enumerate(rows) if any(cell and OPEN not in cell for cell in row)), 0)
    lines = range(1, len(rows) + 1)
    _add(document, title, name, tidy(rows[first:], lines[first:]))
    if any(map(any, rows[:first])):
        _add_tables(document, name, tidy(rows[:first]))


def _add(document: Document, title: str, name: str, sheet: Spreadsheet) -> None:
    """Add the sheet under the heading `title`. Doubts call it by `name`."""
    place = f"{name}, row {sheet.lines[0]}"
    document.blocks.append(Block("heading", place, runs_of_marked(title), level=1))
    document.source.append((place, title))
    _add_tables(document, name, sheet)


def _add_tables(document: Document, name: str, sheet: Spreadsheet) -> None:
    place = f"{name}, row {sheet.lines[0]}"
    document.blocks += [Block("paragraph", place, runs_of_marked(words)) for words in sheet.titles]
    document.source += [(place, " ".join(row)) for row in (sheet.titles, *sheet.rows)]
    starts = [start for start in range(2, len(sheet.rows) - 1) if _opens_table(sheet, start)]
    for start, end in pairwise([0, *starts, len(sheet.rows)]):
        columns = (column for column in zip(*sheet.rows[start:end], strict=True) if any(column))
        rows = [[runs_of_marked(cell) for cell in row] for row in zip(*columns, strict=True)]
        has_head = len(rows) < 2 or not KEY.fullmatch(unmarked(sheet.rows[start][0]))
        doubts = ["This row follows an empty one, and was taken for the head of another table"] if start else []
        place = f"{name}, row {sheet.lines[start]}"
        document.blocks.append(Block("table", place, rows=rows, has_head=has_head, doubts=doubts))


def _opens_table(sheet: Spreadsheet, place: int) -> bool:
    """Tell whether the row follows an empty one, and has only words, with figures under some of them."""
    row, below = (list(map(unmarked, cells)) for cells in sheet.rows[place : place + 2])
    is_head = sum(map(bool, row)) > 1 and not any(map(KEY.match, row))
    return sheet.lines[place] > sheet.lines[place - 1] + 1 and is_head and any(map(KEY.match, below))


def _rows(document: Document, place: str, sheet: Any, written: Any, hidden: HiddenCells) -> Iterator[list[str]]:
    """Yield the text of each row's cells, with the hidden ones marked. `written` is the sheet with its formulas."""
    is_sheet_hidden = sheet.sheet_state != "visible"
    sheet.reset_dimensions()  # A file can claim a size that it has not.
    written.reset_dimensions()
    widest = 0
    for count, (cells, formulas) in enumerate(zip(sheet.rows, written.values, strict=True), 1):
        for cell, formula in zip(cells, formulas, strict=True):
            if cell.value is None and str(formula).startswith("="):
                doubt = "A formula has no saved result. Open the file in a spreadsheet, save it, and import it again"
                document.doubts.append((f"{place}, row {count}", doubt))
            elif isinstance(cell.value, datetime):
                doubt = "A cell holds a date. Spreadsheets make dates of ranges such as 1-2: check it"
                document.doubts.append((f"{place}, row {count}", doubt))
        row = []
        for cell in cells:
            text = shown(cell.value, cell.number_format or "").strip()
            is_hidden = bool(text) and (is_sheet_hidden or hidden.hides(cell))
            if is_hidden is None:
                doubt = "A conditional format may hide a cell, so it was made a secret. Check whether it is one"
                document.doubts.append((f"{place}, row {count}", doubt))
            row.append(text if is_hidden is False else marked(text))
        while row and not row[-1]:
            row.pop()
        if count * (widest := max(widest, len(row), 1)) > _MOST_CELLS and row:
            raise UnreadableError(f"has over {_MOST_CELLS:,} cells in the sheet {sheet.title}, the most for a sheet")
        yield row
