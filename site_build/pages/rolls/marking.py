"""Writes a roll into its table's markup.

The wrapper's `rolls` lists its rolls, each with the results of every row. A cell's `data-row` names each roll and
row that it belongs to.
"""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from markdown_it.token import Token

from calculators.dice.tables import listed_odds, odds_of_rows
from rules_core import RangeTable
from site_build.pages.rolls.finding import Rolled
from site_build.pages.rolls.in_text import UNROLLED
from site_build.pages.rolls.keys import Key
from site_build.pages.rolls.words import EACH_COLUMN, KEEP, ROLL, TWICE, sentences_in
from site_build.pages.table_grids import Around, Cell, Grid

odds_of = lru_cache(maxsize=256)(listed_odds)


class Part(NamedTuple):
    """A roll's keys in one table. A long table may be cut into several."""

    rolled: Rolled
    grid: Grid
    table: Token
    wrapper: Token
    around: Around


class Marked(NamedTuple):
    """A roll as its page shows it: for each row, the key's cell and then its results. See a wrapper's `meta`."""

    id: str
    rolled: Rolled
    rows: list[list[Cell]]


def rolls_each_column(settings: Mapping[str, Any], around: Around, *, in_doubt: bool = False) -> bool:
    """As its `roll` attribute says, or the text above. Where the reader is asked anyway, “roll twice” will do."""
    sentences = sentences_in(f"{around.above}\n{around.heading}")
    orders = [each for each in sentences if (ROLL.search(each) or re.search(r"\w\d", each)) and "across" not in each]
    says = any(
        EACH_COLUMN.search(each) or (in_doubt and TWICE.search(each) and not KEEP.search(each)) for each in orders
    )
    return settings["roll"] == "each" if "roll" in settings else says


def mark(parts: Sequence[Part], name: str, rulings: Mapping[str, str], *, doubt: bool) -> None:
    rolled, grid, table, _, around = parts[0]
    keys = [(key, part) for part in parts for key in part.rolled.keys]
    spans = [[[None if abs(end) == inf else int(end) for end in span] for span in key.spans] for key, _ in keys]
    chances, note = ([], "") if doubt or rolled.dice.asks else odds_of_rows(odds_of(rolled.dice.expression), spans)
    keyed = {id(part.grid[key.row][key.column]) for key, part in keys}
    rows = []
    for place, (key, part) in enumerate(keys):
        own = part.grid[key.row][key.column]
        cells = {id(cell.opening): cell for cell in (own, *_cells_of(key, part, keyed))}
        for cell in cells.values():
            cell.opening.attrJoin("data-row", f"{name}-{place}")
        own.opening.attrSet("data-key", "")
        if chances:
            own.opening.attrSet("data-chance", chances[place])
        rows.append(list(cells.values()))
    beside = {id(cell.opening) for cell in rows[0][1:]}
    columns = [rolled.labels[at] for at, cell in enumerate(grid[keys[0][0].row]) if id(cell.opening) in beside]
    has_columns = len(columns) > 1 and all(len(row) == len(columns) + 1 for row in rows)
    more = {
        "offers": list(dict.fromkeys(each.text for each in rolled.offers)) if doubt else None,
        "columns": columns if has_columns else None,
        "each": has_columns and rolls_each_column(table.meta, around, in_doubt=rolled.is_doubted),
        "ruled": _ruled(table.meta.get("table"), rulings),
    }
    roll = {
        "id": name,
        "dice": rolled.dice.text,
        "title": rolled.title,
        "dialect": rolled.dice.dialect.names,
        "modified": rolled.dice.asks or any(None in span for row in spans for span in row),
        "rows": spans,
        "note": note,
        **{setting: value for setting, value in more.items() if value},
    }
    for part in parts:
        part.wrapper.meta["rolls"].append(Marked(name, rolled, rows))
        part.wrapper.meta.setdefault("json", []).append(roll)
        # The Roll button stands for the dice in the label.
        for column in {key.column for key in part.rolled.keys}:
            for row in part.grid[max(0, part.rolled.keys[0].row - 3) : part.rolled.keys[0].row]:
                for inline in row[column].inlines:
                    inline.meta = {**inline.meta, UNROLLED: True}


def _ruled(declared: object, rulings: Mapping[str, str]) -> dict[str, Any] | None:
    """What a roll in a declared gap counts as, under each reading."""
    if not (isinstance(declared, RangeTable) and declared.gap_as):
        return None
    ruling = type(next(iter(declared.gap_as)))
    return {
        "id": ruling.id(),
        "default": rulings.get(ruling.id(), ruling.default().key),
        "gaps": [place for place, band in enumerate(declared.rows) if band.row is None],
        "readings": {reading.key: [number, reading.label] for reading, number in declared.gap_as.items()},
    }


def _cells_of(key: Key, part: Part, keyed: Container[int]) -> Iterator[Cell]:
    """The key's cell and those beside it, in its row and in any below whose cell is not `keyed` itself."""
    starts = part.rolled.key_columns
    if part.rolled.shares_results:
        yield from (cell for place, cell in enumerate(part.grid[key.row]) if place == key.column or place not in starts)
        return
    first = 0 if key.column == starts[0] else key.column
    last = next((column for column in starts if column > key.column), None)
    yield from part.grid[key.row][first:last]
    for row in part.grid[key.row + 1 :]:
        below = row[key.column]
        if id(below) in keyed or below.text not in ("", key.text) or not any(cell.text for cell in row[first:last]):
            break
        yield from row[first:last]
