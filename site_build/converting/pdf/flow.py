"""This module makes blocks of each page in turn: its tables, which may run on from the last, and the lines between."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from site_build.converting.document import DIE, KEY, Block, Document, Run, Runs, text_of
from site_build.converting.joiner import Joiner
from site_build.converting.pdf.cells import Row, is_crowded, rows_of
from site_build.converting.pdf.columns import column_starts, columns_of
from site_build.converting.pdf.page import Look, Page, Piece, joined
from site_build.converting.pdf.paragraphs import Paragraphs, outlined_in
from site_build.converting.pdf.strips import Strip, runs_of, strips_of

_FIRST_KEY = re.compile(r"0?1(?:[-–]\d+)?")


class _Table(NamedTuple):
    rows: list[Row]
    opens_column: bool


class Flow:
    def __init__(self, document: Document, pages: list[Page], body: float) -> None:
        self._document, self._blocks, self._body = document, document.blocks, body
        self._joiner = Joiner(piece.text for page in pages for piece in page.pieces)
        self._starts = column_starts(piece for page in pages for piece in page.pieces)
        self.paragraphs = Paragraphs(document.blocks, pages, self._joiner, body)
        self._head: set[Look] = set()
        """These are the looks of the last table's head, if its rows have other looks."""

    def add(self, page: Page, outline: dict[str, int]) -> None:
        """Add the page's blocks. `outline` gives the level of each of its headings, by its folded words."""
        parts = list(self._parts(page))
        outlined = outlined_in([part for part in parts if isinstance(part, list)], outline)
        for part in parts:
            if isinstance(part, list):
                self.paragraphs.add(page, part, outlined)
            else:
                self._add_table(page, part)
        self._blocks += page.picture_blocks(page.pictures)
        for piece in page.sideways:
            doubt = "These words were printed sideways, so their place is a guess"
            self._blocks.append(Block("paragraph", page.place, [Run(piece.text, size=self._body)], doubts=[doubt]))

    def _parts(self, page: Page) -> Iterator[list[Piece] | _Table]:
        table = self._open_table()
        open_width = len(table.rows[0]) if table else 0
        """The last column ended in a table with this many cells to a row, or in no table if this is 0."""
        for column in columns_of(page.pieces, page.edges, self._starts):
            lines: list[Piece] = []
            downwards = strips_of(column, page.edges)
            for may_be_table, strips in runs_of(downwards, page.edges):
                if not strips:
                    continue
                rows = rows_of(strips, page.edges) if may_be_table else []
                width = len(rows[0]) if rows else 0
                opens_column, ends_column = strips[0] is downwards[0], strips[-1] is downwards[-1]
                # One row is a table only if the rest of it seems to be elsewhere.
                opening = text_of(self._cell(rows[0][0])) if rows else ""
                is_last_row = opens_column and width == open_width
                is_keyed_row = (ends_column and _FIRST_KEY.fullmatch(opening)) or (width > 2 and KEY.fullmatch(opening))
                if width > 1 and (len(rows) > 1 or is_last_row or is_keyed_row):
                    yield from (lines, _Table(rows, opens_column))
                    lines, open_width = [], width
                else:
                    lines += _lines(strips, as_drawn=may_be_table)
                    open_width = 0
            yield lines

    def _open_table(self) -> Block | None:
        last = next((block for block in reversed(self._blocks[-3:]) if block.text or block.rows), None)
        return last if last and last.rows else None

    def _add_table(self, page: Page, found: _Table) -> None:
        pieces = [[piece for cell in row for piece in cell] for row in found.rows]
        self._blocks += page.picture_blocks([name for row in pieces for piece in row for name in piece.pictures])
        rows = [[self._cell(cell) for cell in row] for row in found.rows]
        first, *others = ({piece.look for piece in row} for row in pieces)
        is_keyed = bool(KEY.fullmatch(text_of(rows[0][0])))
        # A row's first cell may be as bold as the head.
        shared = {look for look in first if "b" not in look.marks}
        head = first if others and first != others[0] and shared.isdisjoint(others[-1]) and not is_keyed else set()
        table = self._open_table() if found.opens_column else None
        table = table if table and len(table.rows[0]) == len(rows[0]) else None
        if not (table and self._continue(table, rows, is_headed=first == self._head or bool(head and not self._head))):
            self._head = head
            has_head = not is_keyed and (bool(head) or not _opens_with_data(rows))
            self._blocks.append(table := Block("table", page.place, rows=rows, has_head=has_head))
            if 4 * sum(not cell for row in rows for cell in row) > len(rows) * len(rows[0]):
                table.doubts.append("Many of the table's cells are empty. Check its rows and columns")
        if is_crowded(found.rows):
            table.doubts.append("Two of the table's cells may have run together. Check its figures")

    def _continue(self, table: Block, rows: list[list[Runs]], *, is_headed: bool) -> bool:
        """Add the rows, unless they have a head of their own, or begin again at the table's first key."""
        words = list(map(text_of, rows[0]))
        is_repeat = table.has_head and words == list(map(text_of, table.rows[0]))
        if is_repeat:
            rows = rows[1:]
        opening = text_of(table.rows[1 if table.has_head and len(table.rows) > 1 else 0][0])
        is_headed |= bool(KEY.fullmatch(text_of(table.rows[-1][0])) and DIE.fullmatch(words[0]))
        if (is_headed and not is_repeat) or (rows and opening and text_of(rows[0][0]) == opening):
            return False
        if is_repeat:
            self._document.dropped += words
        if rows and not rows[0][0]:
            for above, cell in zip(table.rows[-1], rows.pop(0), strict=True):
                self._joiner.extend(above, cell)
        table.rows += rows
        return True

    def _cell(self, pieces: list[Piece]) -> Runs:
        runs: Runs = []
        for piece in pieces:
            self._joiner.extend(runs, piece.runs())
        return runs


def _opens_with_data(rows: list[list[Runs]]) -> bool:
    """Tell whether the first row, like the second, is a name and then some figure."""
    first, *others = ([text_of(cell)[:1] for cell in row] for row in rows[:2])
    figures = [[start.isdigit() for start in row] for row in (first, *others)]
    return first[0].isupper() and any(figures[0]) and figures[0] == figures[-1]


def _lines(strips: list[Strip], *, as_drawn: bool) -> Iterator[Piece]:
    """What looked like a table, and is not one, is read in the file's order."""
    pieces = [piece for strip in strips for piece in strip.pieces]
    if as_drawn and len(strips) > 1:
        pieces.sort(key=lambda piece: piece.order)
    lines: list[list[Piece]] = []
    for piece in pieces:
        last = lines[-1][-1] if lines else None
        if not last or abs(piece.base - last.base) > 0.6 * last.size or piece.left < last.left:
            lines.append([])
        lines[-1].append(piece)
    return map(joined, lines)
