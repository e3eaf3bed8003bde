"""This module wraps each table that rolls in `<ts-roll-table>`, and finds the faults in its keys and its settings."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from markdown_it.token import Token

from calculators.dice.table_rolls import MAX_RESULTS
from site_build.model import Page
from site_build.pages.rolls.key_faults import RollFault, faults_of
from site_build.pages.rolls.table_markup import Part, mark, odds_of
from site_build.pages.tables.cells import Grid, grid_of
from site_build.pages.tables.fitting_dice import common_dice
from site_build.pages.tables.rolls import TableRoll
from site_build.pages.tables.table import Shown, Table
from site_build.pages.tokens import line_of


class _Roll(NamedTuple):
    """This is one roll of a page, with the heading over its first part."""

    heading: str
    parts: list[Part]


def mark_roll_tables(page: Page, tables: Sequence[Shown], rulings: Mapping[str, str]) -> list[RollFault]:
    """Wrap those of a page's tables that roll, and return the faults that are to be reported on this page."""
    rolls: list[_Roll] = []
    faults: list[RollFault] = []
    wrapped: list[Token] = []
    done = 0
    for table, start, end, heading in tables:
        opening = page.tokens[start]
        faults += [(_line(opening, line), "roll-setting", message) for line, message in _bad_settings(table)]
        found = [each for each in table.rolls if odds_of(each.dice.expression)]
        if not (found and (grid := _own_grid(table, page.tokens[start:end]))):
            continue
        meta = {"rolls": [], "opening": opening, "is_copy": "source" in opening.meta}
        wrapper = Token("roll_table_open", "ts-roll-table", 1, block=True, meta=meta)
        closing = Token("roll_table_close", "ts-roll-table", -1, block=True)
        wrapped += [*page.tokens[done:start], wrapper, *page.tokens[start:end], closing]
        done = end
        for rolled in found:
            if not (rolls and _goes_on_in(rolls[-1].parts[-1].rolled, rolled)):
                rolls.append(_Roll(heading, []))
            rolls[-1].parts.append(Part(rolled, table, grid, wrapper))
    seen: Counter[str] = Counter()
    for roll in rolls:
        faults += _mark_roll(roll, page, seen, rulings)
    for wrapper in (token for token in wrapped if token.type == "roll_table_open"):
        written = [each.written for each in wrapper.meta["rolls"]]
        wrapper.attrSet("rolls", json.dumps(written, ensure_ascii=False, separators=(",", ":")))
    page.tokens[:done] = wrapped
    return sorted(fault for fault in faults if fault[0])


def _mark_roll(roll: _Roll, page: Page, seen: Counter[str], rulings: Mapping[str, str]) -> list[RollFault]:
    rolled = roll.parts[0].rolled
    keys = [
        key._replace(line=_line(part.wrapper.meta["opening"], key.line))
        for part in roll.parts
        for key in part.rolled.keys
    ]
    odds = odds_of(rolled.dice.expression)
    faults = list(faults_of(rolled, keys, [result for result, _ in odds.weights()] if odds else []))
    if any(part.table.has_secret_rows for part in roll.parts):
        faults = [fault for fault in faults if fault[1] != "roll-gap"]
    kinds, offers = {kind for _, kind, _ in faults}, list(rolled.offers)
    if not rolled.is_doubted and kinds & {"roll-gap", "roll-unreachable"}:
        # Keys that fit another die are a fault of the book's, and the reader may prefer that die.
        offers += [each for each in common_dice(keys) if each.expression != rolled.dice.expression]
    must_ask = rolled.is_doubted or len(offers) > 1 or "roll-unreachable" in kinds
    # A reader's choice of dice is kept by id, so the id must not pass to another table when the page is edited. The
    # page's path keeps ids apart when one page is previewed in another.
    seen[name := f"{page.path} {rolled.title} {roll.heading} {rolled.dice.text} {[key.text for key in keys]}"] += 1
    mark(roll.parts, f"{crc32(f'{name} {seen[name]}'.encode()):x}", offers if must_ask else [], rulings)
    return faults


def _own_grid(table: Table, tokens: Sequence[Token]) -> Grid:
    """Return the table's `grid` with the cells of these tokens, which may be a copy of those it was read from.

    A spreadsheet may have more cells than a page's table can, and then has no such grid.
    """
    own = {cell.place: cell for row in grid_of(tokens) for cell in row}
    return [[own.get(cell.place, cell) for cell in row] for row in table.grid] if own else []


def _line(opening: Token, line: int) -> int:
    """Return the line of this page at which to report a row's fault. It is 0 in a quoted copy, which reports none."""
    if not opening.map:
        return 0
    return line if line and "is_embedded" not in opening.meta else line_of(opening)


def _bad_settings(table: Table) -> Iterator[tuple[int, str]]:
    dice, roll = table.settings
    if dice == "none" or not table.printed:
        return
    if dice is not None and not (table.given_dice and table.rolls):
        why = (
            "needs a column of numbers or ranges" if table.given_dice else 'takes one roll, such as "2d6kl1", or "none"'
        )
        yield 0, f"a table's `dice` {why}"
    if roll not in (None, "once", "each"):
        yield 0, 'a table\'s `roll` is "once", or "each" for a roll in each column'
    for each in table.rolls:
        if not odds_of(each.dice.expression):
            why = f"it needs from 2 to {MAX_RESULTS:,} results, and odds that are quick to work out"
            yield each.keys[0].line, f"this table does not roll on {each.dice.text}: {why}"


def _goes_on_in(rolled: TableRoll, later: TableRoll) -> bool:
    highest = max(span.high for key in rolled.keys for span in key.spans)
    return rolled.dice.expression == later.dice.expression and all(min(key.spans).low > highest for key in later.keys)
