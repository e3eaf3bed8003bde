"""This module matches what a GM wrote to rows and columns. It knows nothing of how a table keeps its rows."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules_core.names import slug
from rules_core.working import Amended

How = Literal["add", "change", "remove"]
_IN_ORDER: tuple[How, ...] = ("add", "change", "remove")


class Amendment(NamedTuple):
    """An amendment is one row under `::: amend`, with its cells as typed, by their headings."""

    table: str
    how: How
    cells: Mapping[str, str]
    decimal: str = ""
    """This is the decimal mark of the page that it is written in, which settles what `1,500` means."""
    file: str = ""
    line: int = 0

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


class AmendmentError(Exception):
    """An amendment cannot be made. If a name is unknown, that is `wanted`, and it could have been any of `known`."""

    def __init__(self, amendment: Amendment, message: str, wanted: str = "", known: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.amendment = amendment
        self.wanted = wanted
        self.known = list(known)


@dataclass
class Edit:
    """An edit is all that is done to one row. An added row has no `place` in the table."""

    name: str
    key: str
    """This is the column in which the row was named."""
    place: int | None
    how: How
    amendment: Amendment
    """This is the first amendment that names the row."""
    cells: dict[str, tuple[str, Amendment]] = field(default_factory=dict)
    """Each changed column has its text here, and the amendment that gave it."""

    def change(self, column: str, ours: str, books: str) -> Amended:
        what = self.name if column == "Figure" else f"{self.name}: {column.replace('_', ' ')}"
        return Amended(f"{what} is {ours} here, and {books} in the book")

    @property
    def whole(self) -> Amended:
        """Return the note for a row that is added or removed."""
        if self.how == "add":
            return Amended(f"{self.name} is added here, and is not in the book")
        return Amended(f"{self.name} is struck out here", strikes=True)


def matched(
    amendments: Iterable[Amendment], names: Sequence[Sequence[str]], columns: Mapping[str, str], keys: Sequence[str]
) -> list[Edit]:
    """Return one Edit for each row that the amendments touch. Raises AmendmentError.

    `names` are the ways to name each row, the usual first. `columns` gives the column that each heading means, and
    `keys` are those that can name a row. `name` heads the first that has no heading of its own.
    A blank cell changes nothing.
    """
    meant = {folded(heading): column for heading, column in columns.items()}
    places: dict[str, list[int]] = {}
    for place, ways in enumerate(names):
        for way in dict.fromkeys(map(folded, ways)):
            places.setdefault(way, []).append(place)
    edits: dict[int | str, Edit] = {}
    for amendment in sorted(amendments, key=lambda each: _IN_ORDER.index(each.how)):
        headed = {meant.get(folded(heading)) for heading in amendment.cells}
        free = next((key for key in keys if key not in headed), keys[0])
        cells = _by_column(amendment, {"name": free} | meant, columns)
        key = next((column for column in cells if column in keys), keys[0])
        if not folded(name := cells.pop(key, "")):
            raise AmendmentError(amendment, "this row needs a name, in a column headed `name`")
        found = places.get(folded(name), [])
        if len(found) > 1:
            raise AmendmentError(amendment, f"{amendment.table} has {len(found)} rows named “{name}”")
        if amendment.how == "add" and found:
            raise AmendmentError(amendment, f"{amendment.table} already has “{name}”. To change it, leave out `add`")
        row = found[0] if found else folded(name)
        if amendment.how != "add" and not found and row not in edits:
            known = [*(way for ways in names for way in ways), *(edit.name for edit in edits.values())]
            message = f"{amendment.table} has no row “{name}” (a new row goes under `::: amend {amendment.table} add`)."
            raise AmendmentError(amendment, message, name, known)
        fresh = Edit(names[found[0]][0] if found else name, key, found[0] if found else None, amendment.how, amendment)
        _merge(edits.setdefault(row, fresh), amendment, cells)
    return list(edits.values())


def folded(name: str) -> str:
    """Reduce a name to its letters and digits. The ranges 1–12 and 11–2 still differ, and so do +1 and −1."""
    sign = "minus" if re.match(r"\s*[-−]\d", name) else ""
    return sign + re.sub(r"(?<!\d)-|-(?!\d)", "", slug(name))


def _by_column(amendment: Amendment, meant: Mapping[str, str], headings: Collection[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for heading, text in amendment.cells.items():
        if (column := meant.get(folded(heading))) is None:
            usual: dict[str, str] = {}
            for each in headings:
                usual.setdefault(meant[folded(each)], each)
            message = f"{amendment.table} has no column “{heading}”. It has: {', '.join(usual.values())}."
            raise AmendmentError(amendment, message, heading, headings)
        if column in cells:
            raise AmendmentError(amendment, f"the column “{heading}” is given twice")
        cells[column] = text
    return {column: text for column, text in cells.items() if text.strip()}


def _merge(edit: Edit, amendment: Amendment, cells: Mapping[str, str]) -> None:
    if edit.amendment is not amendment and amendment.how != "change":
        done = {"add": "added", "change": "changed", "remove": "removed"}[edit.how]
        raise AmendmentError(amendment, f"{edit.name} is also {done} at {edit.amendment.place}. Keep one of the two")
    if amendment.how == "change" and not cells:
        hint = f"Give a column and its figure, or write `::: amend {amendment.table} remove`"
        raise AmendmentError(amendment, f"nothing is changed for {edit.name}. {hint}")
    if amendment.how == "remove":
        return
    for column, text in cells.items():
        if column in edit.cells:
            other = edit.cells[column][1].place
            raise AmendmentError(amendment, f"{edit.name}'s {column} is also set at {other}. Keep one of the two")
        edit.cells[column] = text, amendment
