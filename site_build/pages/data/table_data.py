"""This module gives a table's cells and keys as the JSON from which `DataTable` is made."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from calculators.data.book_tables import column_name
from calculators.data.formats import CellJson, Ends, TableJson
from calculators.dice.table_rolls import MAX_RESULTS
from site_build.pages.amounts import Amount, Blank, Number, Range, Words, read_amount, read_column, ungrouped
from site_build.pages.data.fragments import Fragments
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.data.sources import Source
from site_build.pages.notation import Dice, Notation
from site_build.pages.tables.cells import Cell, Place
from site_build.pages.tables.keys import read_key
from site_build.pages.tables.rolls import TableRoll
from site_build.pages.tables.table import Table

MOST_ROWS = 10_000
MOST_CELLS = 100_000


class TableData(NamedTuple):
    """This is a table that a formula, a generator or a book's Python uses, with the JSON that is shipped for it."""

    source: Source
    table: Table
    written: TableJson
    places: dict[Place | None, Place]
    """The row and column of each cell in the JSON are listed under the place where it is printed."""

    @property
    def id(self) -> str:
        return self.written["id"]

    @property
    def columns(self) -> list[str]:
        return list(self.written["headers"])

    @property
    def rolls(self) -> list[TableRoll]:
        """Return the table's rolls. One with more rows than any roll has results is not rolled."""
        return self.table.rolls if len(self.table.rows) <= MAX_RESULTS + 1 else []

    def cells(self, column: str) -> list[CellJson]:
        place = self.columns.index(column)
        return [row[place] for row in self.written["rows"]]

    def in_rows(self, roll: TableRoll) -> TableRoll | None:
        """Return the roll with each key at its place in the JSON, or None if they are not in one column there."""
        if self.table.rolls_along_rows:
            return None
        grid, keys = self.table.grid, []
        for key in roll.keys:
            if not (place := self.places.get(grid[key.row][key.column].place)):
                return None
            keys.append(key._replace(row=place[0], column=place[1]))
        if len({key.column for key in keys}) > 1:
            return None
        places = (self.places.get(row[column].place) for row in grid for column in roll.key_columns)
        starts = {place[1] for place in places if place}
        return replace(roll, keys=sorted(keys, key=lambda key: key.row), key_columns=sorted(starts))


def table_data(id: str, source: Source, table: Table, fragments: Fragments) -> TableData:
    """Read each cell of a table. Raises MistakeError if it has no rows, or too many."""
    header, *body = table.rows
    if not body or len(body) > MOST_ROWS or len(body) * len(header) > MOST_CELLS:
        limits = f"from 1 to {MOST_ROWS:,} rows under its header, and up to {MOST_CELLS:,} cells"
        raise MistakeError(f"a table that is used as data needs {limits}", source.line, str(source.file))
    notation, names = table.notation, column_names([cell.text for cell in header])
    columns = [read_column([cell.text for cell in column], notation) for column in zip(*body, strict=True)]
    written: TableJson = {
        "id": id,
        "title": source.title,
        "rule": fragments.cite(source.section),
        "dialect": notation.dialect.names,
        "headers": {name: cell.text or source.title for name, cell in zip(names, header, strict=True)},
        "name": names[0],
        "across": [_key_of(cell.text, read_amount(cell.text, notation), notation) for cell in header],
        "keys": [_key_of(row[0].text, amount, notation) for row, amount in zip(body, columns[0], strict=True)],
        "rows": [
            [_shown(cell, amounts[y], table, fragments) for cell, amounts in zip(row, columns, strict=True)]
            for y, row in enumerate(body)
        ],
        "draws": [],
    }
    places = {cell.place: (y, x) for y, row in enumerate(body) for x, cell in enumerate(row)}
    places.pop(None, None)
    data = TableData(source, table, written, places)
    sure = [data.in_rows(roll) for roll in data.rolls if not roll.is_doubted]
    rolled = [key for roll in sure if roll for key in roll.keys if key.column == 0]
    for key in rolled:  # Only its dice show that a table's 00 is 100.
        written["keys"][key.row] = [_ends_of(Range.of(span)) for span in key.spans]
    if len(names) > 1 and (rolled or (all(written["keys"]) and not column_name(header[0].text))):
        written["name"] = names[1]
    return data


def column_names(headers: Sequence[str]) -> list[str]:
    """Return the name of each column. One with no header is `column_2`, and one that repeats a header is numbered."""
    names: dict[str, None] = {}
    for place, header in enumerate(headers, 1):
        stem = name = column_name(header) or f"column_{place}"
        number = 1
        while name in names:
            name = f"{stem}_{(number := number + 1)}"
        names[name] = None
    return list(names)


def cell_json(text: str, amount: Amount) -> CellJson:
    cell: CellJson = {"text": text}
    match amount:
        case Number():
            cell["number"] = str(amount.value)
        case Range():
            cell["range"] = _ends_of(amount)
        case Dice():
            cell["dice"] = amount.text
        case bool():
            cell["truth"] = amount
        case Blank():
            cell["blank"] = True
        case Words():
            if amount.doubt:
                cell["doubt"] = amount.doubt
            if amount.ends:
                cell["ends"] = _ends_of(amount.ends)
            if amount.holds:
                cell["holds"] = amount.holds
    return cell


def _shown(cell: Cell, amount: Amount, table: Table, fragments: Fragments) -> CellJson:
    """Return a cell's JSON, with its HTML if it has links, dice or emphasis."""
    written = cell_json(cell.text, amount)
    is_bare = all(child.type == "text" for each in cell.inlines for child in each.children or ())
    if not isinstance(amount, Number) and (not is_bare or any(map(str.isdigit, cell.text)) or "dice" in written):
        html = " ".join(fragments.html([each], table.page, table.notation) for each in cell.inlines)
        if "<" in html:
            written["html"] = html
    if cell.amended:
        written["amended"] = cell.amended
    return written


def _key_of(text: str, amount: Amount, notation: Notation) -> list[Ends]:
    """Return the numbers by which a row or column is looked up. In a key, `1,2` and `1, 2` are two numbers."""
    is_list = notation.decimal != "," and re.fullmatch(r"\d+,\d\d?", text)
    if isinstance(amount, Number) and not is_list:
        return [(str(amount.value), str(amount.value))]
    if isinstance(amount, Range):
        return [_ends_of(amount)]
    if isinstance(amount, Words) and amount.doubt and not re.fullmatch(r"\d\d?(?:[, /]+\d\d?)+", text):
        return []
    return [_ends_of(Range.of(span)) for span in read_key(ungrouped(text, notation))]


def _ends_of(span: Range) -> Ends:
    return None if span.low is None else str(span.low), None if span.high is None else str(span.high)
