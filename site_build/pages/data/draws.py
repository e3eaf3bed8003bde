"""This module works out how a generator draws on a table: which cells can come up, and in how many ways each.

A table is rolled as its page rolls it. One with no dice gives each row an even chance.
"""

from collections.abc import Hashable
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from calculators.data.book_tables import column_name
from calculators.data.formats import DrawJson
from rules_core import InputError
from rules_core.dice.notation import distribution
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.data.table_data import TableData, column_names
from site_build.pages.tables.cells import Grid
from site_build.pages.tables.fitting_dice import common_dice
from site_build.pages.tables.rolls import TableRoll

_SETTLE = 'Put a line such as {dice="2d6"} under it, or {dice="none"} to give each row an even chance'


class _Roll(NamedTuple):
    """This is a roll, with the grid that its keys count their places in, and the names of that grid's columns."""

    rolled: TableRoll
    grid: Grid
    names: list[str]

    @property
    def results(self) -> list[int]:
        """Return the columns that its first key picks from."""
        return self.rolled.columns_beside(self.rolled.keys[0], len(self.names))

    def column(self, name: str) -> int | None:
        """Return the column with this name, if it is the roll's own."""
        own = [self.rolled.keys[0].column, *self.results]
        return next((column for column in own if self.names[column] == name), None)


def draw_for(data: TableData, wanted: str) -> tuple[Hashable, DrawJson]:
    """Return the draw for the column or the roll with this name, or for the whole table if the name is empty.

    With it comes a mark that is the same for all the columns that one roll gives. Raises MistakeError.
    """
    rolls, name, named = _rolls(data), column_name(wanted), data.source.names[0]
    matching = [each for each in rolls if not name or each.column(name) is not None]
    if data.table.rolls_along_rows and (name in data.columns or (not name and len(rolls) > 1)):
        matching = []  # A column that crosses the rolls is a list like any other.
    elif not matching and name not in data.columns:
        matching = [each for each in rolls if column_name(each.rolled.title) == name]
        if name and not matching:
            raise MistakeError(f"the table {named} has no column “{wanted}”.{suggestion(wanted, data.columns)}")
    if len(matching) > 1:
        titles = [column_name(each.rolled.title) for each in matching if each.rolled.title]
        way = f"Name one, as in {{{named}.{titles[0]}}}" if len(set(titles)) > 1 else "Split it"
        raise MistakeError(f"the table {named} holds several rolls. {way}")
    if data.table.has_secret_rows and not rolls and data.table.settings.dice != "none" and all(data.written["keys"]):
        raise MistakeError(f"{named} has secret rows, so its dice are not known. {_SETTLE}")
    name = name if matching else name or data.written["name"]
    draw = _rolled(data, matching[0], name) if matching else _even(data, data.columns.index(name))
    if not draw["cells"] or not draw["ways"][-1]:
        raise MistakeError(f"there is nothing to draw in {named}{f'.{name}' if name else ''}")
    return rolls.index(matching[0]) if matching else tuple(draw["ways"]), draw


def _rolls(data: TableData) -> list[_Roll]:
    """Return the table's rolls, with their keys in its rows as data wherever they lie in one column there."""
    rolls: list[_Roll] = []
    halves: dict[int, tuple[int, int]] = {}
    for rolled in data.rolls:
        if not (moved := data.in_rows(rolled)):
            rolls.append(_Roll(rolled, data.table.grid, column_names(rolled.labels)))
            continue
        printed, column = rolled.keys[0].column, moved.keys[0].column
        first, at = halves.setdefault(column, (printed, len(rolls)))
        if first == printed:
            rolls.append(_Roll(moved, data.table.rows[1:], data.columns))
        else:  # Halves under one header may each have all the keys, and are then drawn on alike.
            rolls[at] = rolls[at]._replace(rolled=replace(moved, keys=[*rolls[at].rolled.keys, *moved.keys]))
    return rolls


def _rolled(data: TableData, roll: _Roll, name: str) -> DrawJson:
    rolled, first = roll.rolled, roll.rolled.keys[0].column
    column = roll.column(name)
    if column is None or (rolled.shares_results and column == first):
        column = next(iter(roll.results), first)
    ways = _ways(rolled, data.source.names[0], has_secret_rows=data.table.has_secret_rows)
    # Keys in a later group of columns have their results at the same distance from them.
    rows = [(roll.grid[key.row], key.column + column - first) for key in rolled.keys]
    cells = [data.places.get(row[at].place) if at < len(row) else None for row, at in rows]
    if None in cells:
        raise MistakeError(f"some rows of {data.source.names[0]} have nothing to draw in that column")
    return {
        "dice": rolled.dice.text,
        "cells": [cell for cell in cells if cell],
        "ways": list(accumulate(ways)),
        "keys": [key.text for key in rolled.keys],
    }


def _ways(rolled: TableRoll, named: str, *, has_secret_rows: bool) -> list[int]:
    """Return the number of ways to roll each key. Raises MistakeError if those are not known.

    Players draw among the public rows alone.
    """
    is_unfit = any(dice.high > rolled.dice.high for dice in common_dice(rolled.keys))
    if rolled.is_doubted or is_unfit or rolled.dice.asks:
        raise MistakeError(f"the odds of the rows of {named} are not known. {_SETTLE}")
    try:
        odds = list(distribution(rolled.dice.expression).weights())
    except InputError as error:
        raise MistakeError(f"{named} cannot be drawn from: {error.message}") from error
    missed = sum(ways for result, ways in odds if not any(key.holds(result) for key in rolled.keys))
    if 10 * missed > sum(ways for _, ways in odds) and not has_secret_rows:
        raise MistakeError(f"{named} has no row for many rolls of {rolled.dice.text}. If it is in parts, join them")
    return [sum(ways for result, ways in odds if key.holds(result)) for key in rolled.keys]


def _even(data: TableData, column: int) -> DrawJson:
    """Draw without dice. A column that stops short is a list of its own, and ranges such as 1–3 weigh their rows."""
    rows, keys = data.written["rows"], data.written["keys"]
    count = max((place + 1 for place, row in enumerate(rows) if "blank" not in row[column]), default=0)
    ways = [1] * count
    if data.written["name"] != data.columns[0] and all(spans and all(map(all, spans)) for spans in keys):
        ways = [sum(int(Fraction(high or 0) - Fraction(low or 0)) + 1 for low, high in spans) for spans in keys[:count]]
    return {"dice": "", "cells": [(row, column) for row in range(count)], "ways": list(accumulate(ways)), "keys": []}
