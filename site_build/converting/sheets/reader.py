"""This module makes each sheet a table under a heading, by whose name formulas and generators can read it."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import pairwise
from typing import Any

from openpyxl import load_workbook

from site_build.converting.archives import unzipped
from site_build.converting.document import KEY, Block, Document, Run, UnreadableError, decoded
from site_build.converting.sheets.cell_formats import shown
from site_build.project.names import title_from
from site_build.project.spreadsheets import Spreadsheet, SpreadsheetError, read_csv, tidy

_MOST_CELLS = 500_000


def read(document: Document) -> None:
    name = title_from(f"{document.file.stem}.md")
    try:
        if document.file.suffix.lower() == ".xlsx":
            _read_workbook(document, name)
        else:
            _add(document, name, read_csv(decoded(document)))
    except SpreadsheetError as error:
        raise UnreadableError(f"cannot be read at line {error.line}: {error}") from error


def _read_workbook(document: Document, name: str) -> None:
    with unzipped(document.file), document.file.open("rb") as file:
        values, formulas = (
            load_workbook(file, read_only=True, data_only=only, keep_links=False) for only in (True, False)
        )
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                document.doubts.append((f"sheet {sheet.title}", "It is hidden, so it was left out"))
            elif any(map(any, rows := list(_rows(document, sheet, written)))):
                width = max(map(len, rows))
                title = name if re.fullmatch(r"\D+1", sheet.title) and len(values.worksheets) == 1 else sheet.title
                _add(document, title, tidy(row + [""] * (width - len(row)) if row else row for row in rows))


def _add(document: Document, title: str, sheet: Spreadsheet) -> None:
    place = f"{title}, row {sheet.lines[0]}"
    document.blocks += [
        Block("heading", place, [Run(title)], level=1),
        *(Block("paragraph", place, [Run(words)]) for words in sheet.titles),
    ]
    document.source += [(place, " ".join(row)) for row in ([title], sheet.titles, *sheet.rows)]
    starts = [start for start in range(2, len(sheet.rows) - 1) if _opens_table(sheet, start)]
    for start, end in pairwise([0, *starts, len(sheet.rows)]):
        columns = (column for column in zip(*sheet.rows[start:end], strict=True) if any(column))
        rows = [[[Run(cell)] for cell in row] for row in zip(*columns, strict=True)]
        has_head = len(rows) < 2 or not KEY.fullmatch(sheet.rows[start][0])
        doubts = ["This row follows an empty one, and was taken for the head of another table"] if start else []
        place = f"{title}, row {sheet.lines[start]}"
        document.blocks.append(Block("table", place, rows=rows, has_head=has_head, doubts=doubts))


def _opens_table(sheet: Spreadsheet, place: int) -> bool:
    """Tell whether the row follows an empty one, and has only words, with figures under some of them."""
    row, below = sheet.rows[place : place + 2]
    is_head = sum(map(bool, row)) > 1 and not any(map(KEY.match, row))
    return sheet.lines[place] > sheet.lines[place - 1] + 1 and is_head and any(map(KEY.match, below))


def _rows(document: Document, sheet: Any, written: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # A file can claim a size that it has not.
    written.reset_dimensions()
    widest = 0
    for count, (cells, formulas) in enumerate(zip(sheet.rows, written.values, strict=True), 1):
        for cell, formula in zip(cells, formulas, strict=True):
            if cell.value is None and str(formula).startswith("="):
                doubt = "A formula has no saved result. Open the file in a spreadsheet, save it, and import it again"
                document.doubts.append((f"sheet {sheet.title}, row {count}", doubt))
            elif isinstance(cell.value, datetime):
                doubt = "A cell holds a date. Spreadsheets make dates of ranges such as 1-2: check it"
                document.doubts.append((f"sheet {sheet.title}, row {count}", doubt))
        row = [shown(cell.value, cell.number_format or "") for cell in cells]
        while row and not row[-1]:
            row.pop()
        if count * (widest := max(widest, len(row), 1)) > _MOST_CELLS and row:
            raise UnreadableError(f"has over {_MOST_CELLS:,} cells in the sheet {sheet.title}, the most for a sheet")
        yield row
