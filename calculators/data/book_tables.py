"""This module gives a page's table or list, or a CSV file, as rows that formulas, generators and Python all read."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from calculators.data.cells import Range, Words, value_of
from rules_core import InputError, Number, Table, figure, slug
from rules_core.errors import DeclarationError
from rules_core.working import Amended, used

if TYPE_CHECKING:
    from calculators.data.formats import CellJson, TableJson

_ROOT = __file__.rsplit("/", 3)[0]


def column_name(header: str) -> str:
    return slug(header).replace("-", "_")


def folded(words: str) -> str:
    """Return a name without its case and spacing. A sign before a digit is kept, since +1 is not -1."""
    signed = words.strip().replace("−", "-")
    sign = signed[0] if signed[:1] in ("+", "-") and signed[1:2].isdigit() else ""
    return sign + slug(words) or signed


class Row:
    """Each column is an attribute: `row.extra_dice`, or `row["Extra dice"]`. A blank cell is None."""

    def __init__(self, table: DataTable, place: int) -> None:
        self._table, self._place = table, place

    def __getitem__(self, column: str) -> Any:
        value = self._table.value(self, column_name(column))
        return None if value == "" else value

    def __getattr__(self, column: str) -> Any:
        if column.startswith("_"):
            raise AttributeError(column)
        try:
            return self[column]
        except KeyError as error:
            raise AttributeError(error.args[0]) from None

    def __str__(self) -> str:
        return self._table.name(self)


def noted(cell: CellJson) -> CellJson:
    """Tell the working if a house rule set this cell."""
    if "amended" in cell:
        used(Amended(cell["amended"]))
    return cell


def table_of(row: Row) -> DataTable:
    return row._table


class DataTable(Table[Row]):
    """This table's cells were read, and any house rules applied, when the site was built."""

    def __init__(self, written: TableJson) -> None:
        self.written = written
        self.id = written["id"]
        self.title = written["title"]
        self.headers = written["headers"]
        """Each column's header is listed under the column's name."""
        self.rows = tuple(Row(self, place) for place in range(len(written["rows"])))
        self.struck = ()
        self.columns = {header: self._getter(column) for column, header in self.headers.items()}
        self._places = {column: place for place, column in enumerate(self.headers)}

    def _getter(self, column: str) -> Callable[[Row], object]:
        return lambda row: self.text(row, column)

    def cell(self, row: Row, column: str) -> CellJson:
        if column not in self._places:
            raise KeyError(f"the table {self.id} has no column {column}. It has: {', '.join(self.headers)}")
        return self.written["rows"][row._place][self._places[column]]

    def value(self, row: Row, column: str) -> Any:
        cell = noted(self.cell(row, column))
        return value_of(cell, self.written["dialect"], f"{self.headers[column]} for {self.name(row)}")

    def text(self, row: Row, column: str) -> Words:
        """Return a cell as the book prints it."""
        cell = noted(self.cell(row, column_name(column)))
        return Words(cell["text"], cell.get("html", ""))

    def name(self, row: Row) -> str:
        return self.cell(row, self.written["name"])["text"]

    def at(self, number: Number) -> Row | None:
        """Return the row whose first cell holds this number, as `3`, `4–6` or `7+` may, or None."""
        return self._only(self.holding(number), figure(number))

    def __getitem__(self, key: str | Number) -> Row:
        if (row := self._only(self.holding(key), _written(key))) is None:
            raise KeyError(f"table {self.id} has no row for {key!r}")
        return row

    def look_up(self, key: str | Number) -> Row:
        """Return the row for a key, or raise InputError in words for a player."""
        if (row := self._only(self.holding(key), _written(key))) is None:
            raise InputError(f"“{self.title}” has no row for {_written(key)}.")
        return row

    def holding(self, key: str | Number) -> list[Row]:
        if isinstance(key, str):
            return self._named.get(folded(key), [])
        return [*self._numbered.get(key, ()), *(row for span, row in self.ranges if key in span)]

    def column_for(self, key: str | Number) -> str:
        """Return the column whose header is this text, or holds this number. Raises InputError."""
        found = [
            column
            for (column, header), spans in zip(self.headers.items(), self.written["across"], strict=True)
            if (folded(key) == folded(header) if isinstance(key, str) else any(key in Range.between(*s) for s in spans))
        ]
        if len(found) != 1:
            raise InputError(f"“{self.title}” has {'more than one' if found else 'no'} column for {_written(key)}.")
        return found[0]

    def _only(self, rows: list[Row], key: str) -> Row | None:
        if len(rows) > 1:
            raise InputError(f"“{self.title}” has more than one row for {key}.")
        return rows[0] if rows else None

    @cached_property
    def _named(self) -> dict[str, list[Row]]:
        named: dict[str, list[Row]] = {}
        for row in self.rows:
            named.setdefault(folded(self.name(row)), []).append(row)
        return named

    @cached_property
    def _keys(self) -> list[tuple[Range, Row]]:
        keys = zip(self.written["keys"], self.rows, strict=True)
        return [(Range.between(*span), row) for spans, row in keys for span in spans]

    @cached_property
    def _numbered(self) -> dict[object, list[Row]]:
        numbered: dict[object, list[Row]] = {}
        for span, row in self._keys:
            if span.low == span.high:
                numbered.setdefault(span.low, []).append(row)
        return numbered

    @cached_property
    def ranges(self) -> list[tuple[Range, Row]]:
        return [(span, row) for span, row in self._keys if span.low != span.high]


def _written(key: str | Number) -> str:
    return f"“{key[:60]}”" if isinstance(key, str) else figure(key)


def shipped(kind: str, id: str) -> Any:
    """Return JSON that the build put in the book's pack."""
    with open(f"{_ROOT}/packs/{kind}/{id}.json", "rb") as file:  # noqa: PTH123 (pathlib is slow to import)
        return json.load(file)


@cache
def shipped_table(id: str) -> DataTable:
    try:
        return DataTable(shipped("tables", id))
    except OSError:
        raise DeclarationError(
            f"the table {id} is read from the book's pages as Tableside imports the book. "
            "Call book_table at the top of a module, outside any function"
        ) from None


finding: ContextVar[Callable[[str], DataTable]] = ContextVar("finding", default=shipped_table)
"""This finds a table by its id. The build puts a function of its own here while it imports a book."""


def book_table(id: str) -> DataTable:
    """Return a table or list in the book's pages, or a CSV file beside them, by an id such as `keep.ground`."""
    return finding.get()(id)
