"""This module turns a table's tokens into a grid of cells, whether it was written in Markdown or in HTML."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from markdown_it.token import Token

from site_build.pages.syntax.tables.rows import may_pad
from site_build.pages.tokens import end_of, inline, line_of, plain, text

MOST_CELLS = 200_000
"""A few spans can claim any number of places, so a table that claims more than this is left alone."""

Place = tuple[int, int]
"""A place is a row and a column, each counted from 0."""


class Cell(NamedTuple):
    """A cell is what one place of a table holds. A merged cell is in each place that it covers."""

    text: str
    inlines: Sequence[Token] = ()
    line: int = 0
    """This is its line in the file, or 0 if it has none."""
    place: Place | None = None
    """This is where it is printed, however the rows are turned or stacked later. It is the same in every copy."""
    first: Place | None = None
    """This is the first place that it covers, by which the places of one merged cell know each other."""
    tokens: Sequence[Token] = ()
    """These run from its opening to its closing. A spreadsheet's cell, or one that pads a row, has none."""
    row: Token | None = None
    """This token opens the row that it is written in."""
    amended: str = ""
    """This sentence says what a house rule did to it."""

    @classmethod
    def of(cls, words: str, line: int = 0, place: Place | None = None) -> "Cell":
        return cls(words, [inline(text(words))], line, place, place)

    def at(self, place: Place, *, first: Place) -> "Cell":
        return Cell(self.text, self.inlines, self.line, place, first, self.tokens, self.row, self.amended)

    @property
    def own_text(self) -> str:
        """Return the text in the first place that a merged cell covers, and in every place across the top."""
        is_repeat = self.place and self.place != self.first and self.place[0] > 0
        return "" if is_repeat else self.text

    @property
    def is_bold(self) -> bool:
        children = [child for each in self.inlines for child in each.children or () if child.tag or child.content]
        return bool(children) and (children[0].type, children[-1].type) == ("strong_open", "strong_close")


Grid = list[list[Cell]]


def grid_of(table: Sequence[Token]) -> Grid:
    """Return the rows, each as long as the longest. There are none if the table would be too large."""
    rows = list(_written(table))
    placed: list[dict[int, Cell]] = [{} for _ in rows]
    room = MOST_CELLS
    for top, row in enumerate(rows):
        left = 0
        for cell in row:
            while left in placed[top]:
                left += 1
            across, down = _span(cell, "colspan"), min(_span(cell, "rowspan"), len(rows) - top)
            if (room := room - across * down) < 0:
                return []
            for y in range(top, top + down):
                for x in range(left, left + across):
                    placed[y][x] = cell.at((y, x), first=(top, left))
    filled = {y: row for y, row in enumerate(placed) if row}
    width = max((max(row) + 1 for row in filled.values()), default=0)
    if width * len(filled) > MOST_CELLS or not may_pad(width, list(map(len, filled.values()))):
        return []
    return [
        [row.get(x) or Cell("", (), row[min(row)].line, (y, x), (y, x), row=row[min(row)].row) for x in range(width)]
        for y, row in filled.items()
    ]


def grid_of_list(tokens: list[Token]) -> Grid:
    """Return a list as a table of one column. An item's own sub-list is no part of its text."""
    rows, start = [[Cell.of("Item", place=(0, 0))]], 1
    while start < len(tokens) - 1:
        item = tokens[start : end_of(tokens, start)]
        if words := next((token for token in item if token.type == "inline"), None):
            place = len(rows), 0
            amended = item[0].meta.get("amended", "")
            rows.append([Cell(plain([words]), [words], line_of(words), place, place, item, amended=amended)])
        start += len(item)
    return rows


def _written(table: Sequence[Token]) -> Iterator[list[Cell]]:
    cells: list[Cell] = []
    row, start, line = None, 0, 0
    for at, token in enumerate(table):
        if token.tag == "tr" and token.nesting > 0:
            cells, row, line = [], token, token.map[0] + 1 if token.map else line
        elif token.tag == "tr":
            yield cells
        elif token.tag in ("th", "td") and token.nesting > 0:
            start = at
        elif token.tag in ("th", "td"):
            tokens = table[start : at + 1]
            inlines = [each for each in tokens if each.type == "inline"]
            words, amended = plain(map(_without_marks, inlines)), tokens[0].meta.get("amended", "")
            cells.append(Cell(words, inlines, line, tokens=tokens, row=row, amended=amended))


def _without_marks(words: Token) -> Token:
    """Leave out raised figures, which point to notes: 1² is not 12."""
    if not any(child.tag == "sup" for child in words.children or ()):
        return words
    kept, raised = copy(words), 0
    kept.children = []
    for child in words.children or ():
        if child.tag == "sup":
            raised += child.nesting
        if not raised:
            kept.children.append(child)
    return kept


def _span(cell: Cell, name: str) -> int:
    if name not in (attributes := cell.tokens[0].attrs):
        return 1
    given = str(attributes[name]).strip()
    return max(1, int(given[:6])) if given.isdecimal() else 1
