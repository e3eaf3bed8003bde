"""This module holds `Table`, the one reading of a table that rolls, formulas, generators and the rest all use.

A page's table is read as it is written, before any step moves it, and is kept in the `meta` of the token that opens it.
So every copy of the tokens, on any page, has the same cells and rolls the same dice.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from markdown_it.token import Token

import rules_core
from site_build.model import Page
from site_build.pages.notation import Dice, Notation, dice_in
from site_build.pages.tables.cells import Cell, Grid, grid_of
from site_build.pages.tables.keys import read_key
from site_build.pages.tables.layouts import as_text, has_keys_across, has_title, header_and_rows, turned
from site_build.pages.tables.roll_words import says_each_column
from site_build.pages.tables.rolls import TableRoll, find_rolls
from site_build.pages.tables.surroundings import Around, find_tables


class Settings(NamedTuple):
    """These are the attributes in the line under a table, as its author wrote them. None is one that is not given."""

    dice: str | None = None
    roll: str | None = None

    def under(self, token: Token) -> "Settings":
        """Return these settings, with any that a table's opening or a `::: table` line has in their place."""
        return Settings(token.meta.get("dice", self.dice), token.meta.get("roll", self.roll))


class _Reading(NamedTuple):
    grid: Grid
    rolls: list[TableRoll]
    rolls_along_rows: bool = False


@dataclass(frozen=True, eq=False)
class Table:
    """A table has its cells, all that settles its dice, and where it came from. It may be a list or a spreadsheet."""

    printed: Grid
    """These are its cells as they are laid out. There are none if it is too large to read."""
    notation: Notation
    page: Page
    """This is the page that it is written in. A spreadsheet's is the page that shows it, or else the book's first."""
    tokens: Sequence[Token] = ()
    """These are the tokens that it was read from. A spreadsheet has none."""
    settings: Settings = field(default_factory=Settings)
    around: Around = field(default_factory=Around)
    is_list: bool = False
    declared: rules_core.Table[Any] | None = None
    """This is the table in the book's Python that it shows, if there is one."""
    has_secret_rows: bool = False
    """This says whether the players' edition has left out some of its rows, so that its keys do not show its dice."""

    @property
    def title(self) -> Cell | None:
        """Return the one cell across the top, if it has one."""
        return self.printed[0][0] if has_title(self.printed) else None

    @property
    def rolls(self) -> list[TableRoll]:
        """Return the rolls that its keys make. Most tables have none or one."""
        return self._reading.rolls

    @property
    def grid(self) -> Grid:
        """Return the cells as its `rolls` count them: without a title, and turned if the keys run across the top."""
        return self._reading.grid

    @property
    def rolls_along_rows(self) -> bool:
        """Say whether its keys run along its `rows`, as when each terrain has a row of ranges, and not down them."""
        return self._reading.rolls_along_rows

    @cached_property
    def rows(self) -> Grid:
        """Return the header and then the rows, as formulas and house rules name them."""
        if self.is_list:
            return self.printed
        return header_and_rows(self._untitled if self.rolls_along_rows else self.grid)

    @cached_property
    def given_dice(self) -> Dice | None:
        """Return the dice of its `dice` attribute, if that is one roll."""
        found = dice_in(self.settings.dice or "", self.notation)
        return found[0] if len(found) == 1 else None

    def rolls_each_column(self, *, in_doubt: bool = False) -> bool:
        """Say whether each column of results has a roll of its own, by the `roll` attribute or the text above."""
        if self.settings.roll is not None:
            return self.settings.roll == "each"
        return says_each_column(f"{self._told.above}\n{self._told.heading}", in_doubt=in_doubt)

    def shown_at(self, line: Token, around: Around) -> "Table":
        """Return the table as a `::: table` line shows it, with that line's attributes.

        The words round the line are read only if the table does not roll where it is written.
        """
        settings = self.settings.under(line)
        table = self if settings == self.settings else replace(self, settings=settings)
        return table if table.rolls else replace(table, around=around)

    def placed_at(self, page: Page, line: Token, around: Around) -> "Table":
        """Return a table that is written in no page, such as a spreadsheet, as if it were written at this line."""
        above = "\n".join(filter(None, [around.above, self.around.above]))
        return replace(self, page=page, settings=self.settings.under(line), around=around._replace(above=above))

    @property
    def _untitled(self) -> Grid:
        return self.printed[1:] if self.title else self.printed

    @property
    def _told(self) -> Around:
        """Return the words round it, with its title as the last of those above."""
        return self.around._replace(above=f"{self.around.above}\n{self.title.text}") if self.title else self.around

    @cached_property
    def _reading(self) -> _Reading:
        grid = self._untitled
        if (rolls := self._rolls_in(grid, self._told)) or not grid or self.is_list:
            return _Reading(grid, rolls)
        if has_keys_across(grid, self.notation):
            return _Reading(turned(grid), self._rolls_across(self._told))
        if len(grid[0]) > 2 and any(sum(bool(read_key(cell.own_text)) for cell in row) > 1 for row in grid[:4]):
            # Single numbers across a table are more often levels than keys, whatever the text round it says.
            has_ranges = any(low < high for row in turned(grid) for low, high in read_key(row[0].own_text))
            rolls = [each for each in self._rolls_across(self._told if has_ranges else Around()) if not each.is_doubted]
        return _Reading(turned(grid) if rolls else grid, rolls, rolls_along_rows=bool(rolls))

    def _rolls_across(self, around: Around) -> list[TableRoll]:
        rolls = self._rolls_in(turned(self._untitled), around)
        return [each for each in rolls if each.shares_results or not each.keys[0].column]

    def _rolls_in(self, grid: Grid, around: Around) -> list[TableRoll]:
        if not grid or self.is_list or self.settings.dice == "none":
            return []
        rolls = find_rolls(as_text(grid), around, self.notation, self.given_dice)
        if self.has_secret_rows and not self.given_dice:
            return [roll for roll in rolls if dice_in(roll.labels[roll.keys[0].column], self.notation)]
        return rolls


class Shown(NamedTuple):
    """This is a table, or a copy of one, at its place among a page's tokens."""

    table: Table
    start: int
    end: int
    heading: str
    """This is the heading over this copy."""


def read_table(tokens: Sequence[Token], page: Page, notation: Notation, around: Around) -> Table:
    opening = tokens[0]
    settings, declared = Settings().under(opening), opening.meta.get("declared")
    has_secret_rows = opening.meta.get("has_secret_rows", False)
    return Table(
        grid_of(tokens), notation, page, tokens, settings, around, declared=declared, has_secret_rows=has_secret_rows
    )


def tables_in(page: Page, notation: Notation) -> list[Shown]:
    """Return each innermost table of a page. One that has not been read yet is read now, in this notation."""
    tokens = page.tokens
    if "table" not in [token.tag for token in tokens]:
        return []
    found = []
    for start, end, around in find_tables(tokens):
        if (opening := tokens[start]).tag == "table":
            if "table" not in opening.meta:
                opening.meta["table"] = read_table(tokens[start:end], page, notation, around)
            found.append(Shown(opening.meta["table"], start, end, around.heading))
    return found


def table_at(token: Token) -> Table | None:
    """Return the table that this token opens, if it opens one that has been read."""
    table: Table | None = token.meta.get("table")
    return table
