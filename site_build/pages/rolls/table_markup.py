"""This module writes a table's roll into its markup, for the page's script.

The `rolls` of the `<ts-roll-table>` round a table lists its rolls, each with the results of every row. A cell's
`data-row` names each roll and row that it belongs to.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import NamedTuple

from markdown_it.token import Token

from calculators.dice.formats import RollJson, RuledJson
from calculators.dice.table_rolls import listed_odds, odds_of_rows
from rules_core import RangeTable
from site_build.pages.notation import Dice
from site_build.pages.rolls.in_text import UNROLLED
from site_build.pages.tables.cells import Cell, Grid
from site_build.pages.tables.keys import Key
from site_build.pages.tables.rolls import TableRoll
from site_build.pages.tables.table import Table

odds_of = lru_cache(maxsize=256)(listed_odds)


class Part(NamedTuple):
    """A part is the keys that a roll has in one table. A long roll may be cut into several tables."""

    rolled: TableRoll
    table: Table
    grid: Grid
    """This is the table's `grid`, with the cells of the copy that is being marked."""
    wrapper: Token


class Marked(NamedTuple):
    """This is a roll as one page shows it. The `meta` of a `<ts-roll-table>` lists them under `rolls`."""

    id: str
    rolled: TableRoll
    rows: list[list[Cell]]
    """Each row has its key's cell, and then its results."""
    table: Table
    is_copy: bool
    written: RollJson


def mark(parts: Sequence[Part], id: str, offers: Sequence[Dice], rulings: Mapping[str, str]) -> None:
    """Mark the cells of one roll. If there are `offers`, the reader must choose among them, and no odds are shown."""
    rolled, table, grid, wrapper = parts[0]
    keys = [(key, part) for part in parts for key in part.rolled.keys]
    spans = [[[None if abs(end) == inf else int(end) for end in span] for span in key.spans] for key, _ in keys]
    chances, note = ([], "") if offers or rolled.dice.asks else odds_of_rows(odds_of(rolled.dice.expression), spans)
    rows = [cells for part in parts for cells in _rows_of(part)]
    for number, cells in enumerate(rows):
        for cell in cells:
            if cell.tokens:
                cell.tokens[0].attrJoin("data-row", f"{id}-{number}")
        cells[0].tokens[0].attrSet("data-key", "")
        if chances:
            cells[0].tokens[0].attrSet("data-chance", chances[number])
    written: RollJson = {
        "id": id,
        "dice": rolled.dice.text,
        "title": rolled.title,
        "dialect": rolled.dice.dialect.names,
        "modified": rolled.dice.asks or any(None in span for row in spans for span in row),
        "rows": spans,
        "note": note,
    }
    if offers:
        written["offers"] = list(dict.fromkeys(each.text for each in offers))
    beside = {cell.first for cell in rows[0][1:]}
    columns = [rolled.labels[at] for at, cell in enumerate(grid[rolled.keys[0].row]) if cell.first in beside]
    if len(columns) > 1 and all(len(row) == len(columns) + 1 for row in rows):
        written["columns"] = columns
        if table.rolls_each_column(in_doubt=rolled.is_doubted):
            written["each"] = True
    if ruled := _ruled(table, rulings):
        written["ruled"] = ruled
    marked = Marked(id, rolled, rows, table, wrapper.meta["is_copy"], written)
    for part in parts:
        part.wrapper.meta["rolls"].append(marked)
        _leave_labels_as_text(part)


def _leave_labels_as_text(part: Part) -> None:
    """Make no button of the dice in a label, since the Roll button stands for them."""
    top = part.rolled.keys[0].row
    for column in {key.column for key in part.rolled.keys}:
        for row in part.grid[max(0, top - 3) : top]:
            for inline in row[column].inlines:
                inline.meta[UNROLLED] = True


def _ruled(table: Table, rulings: Mapping[str, str]) -> RuledJson | None:
    """Return what a roll in a declared gap counts as, under each reading of its ruling."""
    declared = table.declared
    if not (isinstance(declared, RangeTable) and declared.gap_as):
        return None
    ruling = type(next(iter(declared.gap_as)))
    return {
        "id": ruling.id(),
        "default": rulings.get(ruling.id(), ruling.default().key),
        "gaps": [place for place, band in enumerate(declared.rows) if band.row is None],
        "readings": {reading.key: (number, reading.label) for reading, number in declared.gap_as.items()},
    }


def _rows_of(part: Part) -> Iterator[list[Cell]]:
    """Yield each key's cell and then its results, with a merged cell only once."""
    keyed = {part.grid[key.row][key.column].first for key in part.rolled.keys}
    for key in part.rolled.keys:
        cells = (part.grid[key.row][key.column], *_cells_of(key, part, keyed))
        once: dict[object, Cell] = {}
        for cell in cells:
            once.setdefault(cell.first, cell)
        yield list(once.values())


def _cells_of(key: Key, part: Part, keyed: Container[object]) -> Iterator[Cell]:
    """Yield the cells beside a key, in its row and in any below whose own cell is not `keyed`."""
    columns = part.rolled.columns_beside(key, len(part.grid[0]))
    yield from (part.grid[key.row][column] for column in columns)
    if part.rolled.shares_results:
        return
    for y in range(key.row + 1, len(part.grid)):
        below = part.grid[y][key.column]
        cells = [part.grid[y][column] for column in sorted([key.column, *columns])]
        if below.first in keyed or below.own_text not in ("", key.text) or not any(cell.own_text for cell in cells):
            break
        yield from cells
