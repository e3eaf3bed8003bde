"""A page's tables as grids of cells, whether they were written in Markdown or in HTML."""

from collections.abc import Iterator, Sequence
from copy import copy
from itertools import takewhile
from typing import NamedTuple

from markdown_it.token import Token

from site_build.pages.syntax.tables import may_pad
from site_build.pages.tokens import plain

_MOST_CELLS = 200_000
"""A few spans can claim any number of places, so a table that claims more is left alone."""
_MOST_PARAGRAPHS = 8


class Cell(NamedTuple):
    """A merged cell is in each place that it covers. Its text is in the first, or across the top in all."""

    opening: Token
    inlines: Sequence[Token]
    text: str
    line: int


Grid = list[list[Cell]]


class Around(NamedTuple):
    """The words round a table. Those between two tables belong to the second."""

    above: str = ""
    below: str = ""
    headings: Sequence[str] = ()
    """Nearest first."""

    @property
    def heading(self) -> str:
        return self.headings[0] if self.headings else ""


def find_tables(tokens: Sequence[Token]) -> list[tuple[int, int, Around]]:
    """Where each innermost table starts and ends."""
    found: list[tuple[int, int, Around]] = []
    headings: dict[str, str] = {}
    paragraphs: list[Token] = []
    start: int | None = None
    above: list[Token] = []
    for place, token in enumerate(tokens if any(token.tag == "table" for token in tokens) else ()):
        if token.type == "heading_open":
            headings = {tag: text for tag, text in headings.items() if tag < token.tag}
            headings[token.tag], paragraphs = plain([tokens[place + 1]]), []
        elif token.type == "paragraph_open" or (token.tag, token.nesting) == ("caption", 1):
            (above if token.tag == "caption" else paragraphs).append(tokens[place + 1])
        elif (token.tag, token.nesting) == ("table", 1):
            start, above, paragraphs = place, paragraphs[-_MOST_PARAGRAPHS:], []
        elif token.tag == "table":
            if start is not None:
                words = "\n".join(plain([each])[-2000:] for each in above)
                found.append((start, place + 1, Around(words, _below(tokens, place), [*reversed(headings.values())])))
            start, paragraphs = None, []
    return found


def _below(tokens: Sequence[Token], end: int) -> str:
    following = tokens[end : end + 3 * _MOST_PARAGRAPHS]
    section = list(takewhile(lambda token: token.type != "heading_open", following))[1:]
    is_next_tables = any(token.tag == "table" for token in section)
    return "" if is_next_tables else plain([token for token in section if token.type == "inline"][:1])[:2000]


def grid_of(table: Sequence[Token]) -> Grid:
    """Every row is as long as the longest."""
    rows = list(_written(table))
    placed: list[dict[int, Cell]] = [{} for _ in rows]
    room = _MOST_CELLS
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
                    placed[y][x] = cell if (y, x) == (top, left) or y == 0 else cell._replace(text="")
    placed = [row for row in placed if row]
    width = max((max(row) + 1 for row in placed), default=0)
    if width * len(placed) > _MOST_CELLS or not may_pad(width, list(map(len, placed))):
        return []
    blank = Token("td_open", "td", 1)
    return [[row.get(x) or Cell(blank, (), "", row[min(row)].line) for x in range(width)] for row in placed]


def _written(table: Sequence[Token]) -> Iterator[list[Cell]]:
    # The rows of a declared table have no lines, so they take that of its embed.
    line = table[0].map[0] + 1 if table[0].map and "table" in table[0].meta else 0
    row: list[Cell] = []
    start = 0
    for place, token in enumerate(table):
        if token.tag == "tr" and token.nesting > 0:
            row, line = [], token.map[0] + 1 if token.map else line
        elif token.tag == "tr":
            yield row
        elif token.tag in ("th", "td") and token.nesting > 0:
            start = place
        elif token.tag in ("th", "td"):
            inlines = [each for each in table[start:place] if each.type == "inline"]
            row.append(Cell(table[start], inlines, plain(map(_without_marks, inlines)), line))


def _without_marks(inline: Token) -> Token:
    """A raised figure points to a note: 1² is not 12."""
    if not any(child.tag == "sup" for child in inline.children or ()):
        return inline
    kept, raised = copy(inline), 0
    kept.children = []
    for child in inline.children or ():
        raised += child.nesting if child.tag == "sup" else 0
        if not raised:
            kept.children.append(child)
    return kept


def _span(cell: Cell, name: str) -> int:
    given = str(cell.opening.attrs.get(name, "")).strip()
    return max(1, int(given[:6])) if given.isdecimal() else 1
