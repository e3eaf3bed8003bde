"""This module holds the rows that each kind of table is parsed into, and turns them into tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from sys import intern

from markdown_it.rules_block import StateBlock
from markdown_it.token import Token

_MOST_PADDING = 8
"""Past this many blank cells for each written one, short rows stay short, or a wide header would cost too much."""


@dataclass(slots=True)
class Cell:
    """A cell has its Markdown, its first column, and how many columns `across` and rows `down` it covers."""

    text: str
    column: int
    across: int = 1
    down: int = 1


@dataclass(slots=True)
class Row:
    """A row has its line in the text, counted from 0, and the cells that start in it."""

    line: int
    cells: list[Cell]
    width: int
    """This counts the columns that it fills, with those that a cell above reaches into."""


def row_of(line: int, texts: Sequence[str]) -> Row:
    """Return a row that has one cell for each text, with none merged."""
    return Row(line, [Cell(text, column) for column, text in enumerate(texts)], len(texts))


def may_pad(width: int, widths: Sequence[int]) -> bool:
    """Say whether rows of these widths may be padded with blank cells to the full width."""
    return width * len(widths) <= (_MOST_PADDING + 1) * sum(widths) + 100


def push_table(state: StateBlock, first: int, end: int, head: list[Row], body: list[Row], aligns: list[str]) -> Token:
    """Push a table's tokens and return the first. A table with no header gets a blank one, which does not show."""
    is_padded = may_pad(len(aligns), [row.width for row in (*head, *body)])
    opening = state.push("table_open", "table", 1)
    opening.map, state.line = [first, end], end
    for part, tag, rows in (("thead", "th", head or [row_of(first, [""] * len(aligns))]), ("tbody", "td", body)):
        if rows:
            state.push(f"{part}_open", part, 1).map = [rows[0].line, rows[-1].line + 1]
            for row in rows:
                padding = [Cell("", column) for column in range(row.width, len(aligns))] if is_padded else []
                _push_row(state, tag, row.line, row.cells + padding, aligns)
            state.push(f"{part}_close", part, -1)
    state.push("table_close", "table", -1)
    return opening


def _push_row(state: StateBlock, tag: str, line: int, cells: list[Cell], aligns: list[str]) -> None:
    state.push("tr_open", "tr", 1).map = [line, line + 1]
    opens, closes = intern(f"{tag}_open"), intern(f"{tag}_close")
    for cell in cells:
        attrs = state.push(opens, tag, 1).attrs
        if align := aligns[cell.column]:
            attrs["style"] = intern(f"text-align:{align}")
        if cell.across > 1:
            attrs["colspan"] = str(cell.across)
        if cell.down > 1:
            attrs["rowspan"] = str(cell.down)
        words = state.push("inline", "", 0)
        words.map, words.content, words.children = [line, line + 1], cell.text, []
        state.push(closes, tag, -1)
    state.push("tr_close", "tr", -1)
