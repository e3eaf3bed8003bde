"""This module holds a book's tables in Python. One set of typed rows serves the page, the rules and the forms."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from rules_core.errors import DeclarationError
from rules_core.figures import Number, figure
from rules_core.names import book_of, checked_id, slug
from rules_core.rulings import Ruling

Row = TypeVar("Row")


class Table(Generic[Row]):
    """A table has rows of any type, and for each column its heading and how to get its cell from a row.

    A cell is a number, inline Markdown, or None for a blank. The first column names the row.
    A table that only shows figures kept elsewhere says which tables it is `drawn_from`, if any, and cannot be amended.
    """

    layer: ClassVar[Callable[["Table[Any]"], None] | None] = None
    """This is a site's house rules, which amend `rows` before any rule can see them."""
    struck: tuple[Row, ...] = ()
    """House rules have removed these rows. Each keeps its name, for the rules and saved characters that use it."""

    def __init__(
        self,
        id: str,
        rows: Iterable[Row],
        columns: Mapping[str, Callable[[Row], object]],
        *,
        drawn_from: Sequence["Table[Any]"] | None = None,
    ) -> None:
        self.id = checked_id(id)
        self.rows = tuple(rows)
        self.columns = dict(columns)
        self.drawn_from = drawn_from
        if not (self.rows and self.columns):
            raise DeclarationError(f"table {id} needs at least one row and one column")
        if Table.layer:
            Table.layer(self)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, name: str) -> Row:
        """Return the row with this name, in any letter case and with hyphens for spaces."""
        if slug(name) not in self.by_name:
            raise KeyError(f"table {self.id} has no row named {name!r}")
        return self.by_name[slug(name)]

    @cached_property
    def by_name(self) -> dict[str, Row]:
        return {slug(self.name(row)): row for row in reversed((*self.rows, *self.struck))}

    def name(self, row: Row) -> str:
        """Return the row's first cell, or its words if it is a link."""
        cell = _cell(next(iter(self.columns.values()))(row))
        link = re.fullmatch(r"\[(.+)\]\(\S+\)", cell)
        return link[1] if link else cell

    def cells(self) -> list[list[str]]:
        return [[_cell(column(row)) for column in self.columns.values()] for row in self.rows]


@dataclass(frozen=True)
class Band(Generic[Row]):
    """A band gives one row to the whole numbers from `low` to `high`, or upwards. A row of None declares a gap."""

    low: int
    high: int | None
    row: Row | None

    def __str__(self) -> str:
        if self.high is None:
            return f"{figure(self.low)}+"
        return figure(self.low) if self.low == self.high else f"{figure(self.low)}–{figure(self.high)}"


class RangeTable(Table[Band[Row]]):
    """This table is looked up by a number. `key` heads the column of ranges: name a die there to make it roll.

    Its bands must follow one another with no overlap, and no gap that is not declared. `gap_as` says which number a
    roll in a gap counts as, under each reading of a ruling.
    """

    def __init__(
        self,
        id: str,
        key: str,
        bands: Iterable[Band[Row]],
        columns: Mapping[str, Callable[[Row], object]],
        *,
        drawn_from: Sequence[Table[Any]] | None = None,
        gap_as: Mapping[Ruling, int] | None = None,
    ) -> None:
        def of_band(column: Callable[[Row], object], gap: str | None) -> Callable[[Band[Row]], object]:
            return lambda band: gap if band.row is None else column(band.row)

        cells = {
            heading: of_band(column, None if place else "*No row in the book*")
            for place, (heading, column) in enumerate(columns.items())
        }
        self.gap_as = dict(gap_as or {})
        if any(set(type(reading)) != set(self.gap_as) for reading in self.gap_as):
            raise DeclarationError(f"table {id}: `gap_as` needs a number for each reading of one ruling")
        super().__init__(id, bands, {key: str, **cells}, drawn_from=drawn_from)
        for band in self.rows:
            if band.high is not None and band.high < band.low:
                raise DeclarationError(f"table {id}: the range {band} runs backwards")
        for before, after in pairwise(self.rows):
            if before.high is None or after.low <= before.high:
                raise DeclarationError(f"table {id}: {before} and {after} overlap, or are out of order")
            if after.low > before.high + 1:
                gap: Band[Row] = Band(before.high + 1, after.low - 1, None)
                raise DeclarationError(
                    f"table {id}: no row holds {gap}. If the book has none, add Band({gap.low}, {gap.high}, None)"
                )

    def at(self, number: int) -> Row | None:
        """Return the row that holds the number, or None in a declared gap or off either end."""
        return next((b.row for b in self.rows if b.low <= number and (b.high is None or number <= b.high)), None)


class Rate(NamedTuple):
    name: str
    figure: int


class Rates(Table[Rate]):
    """Rates are a book's loose figures, which a house rule can change. Each has a name and its rule's anchor."""

    def __init__(self, id: str, *rates: tuple[str, int, str]) -> None:
        links = {name: f"[{name}](rule:{book_of(id)}.{anchor})" for name, _, anchor in rates}
        columns = {"Name": lambda rate: links[rate.name], "Figure": lambda rate: rate.figure}
        super().__init__(id, [Rate(name, figure) for name, figure, _ in rates], columns)

    def figure(self, name: str) -> int:
        return self[name].figure

    def name(self, row: Rate) -> str:
        return row.name


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, Number):
        return figure(value)
    return "—" if value is None else str(value)
