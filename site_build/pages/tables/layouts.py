"""This module knows the ways in which books lay a table out for the eye, and gives its header over its rows."""

from itertools import pairwise

from site_build.pages.notation import Notation, dice_in
from site_build.pages.tables.cells import Cell, Grid
from site_build.pages.tables.key_columns import Row, key_columns
from site_build.pages.tables.keys import read_key


def has_title(grid: Grid) -> bool:
    """Say whether the top row is one cell across several columns."""
    return len(grid) > 1 and len(grid[0]) > 1 and all(cell.first == (0, 0) for cell in grid[0])


def has_keys_across(grid: Grid, notation: Notation) -> bool:
    """Say whether the top row is plainly the keys: it holds only keys and their dice, and the first column does not."""
    top, *rest = _filled(grid) or [[]]
    if len(top) < 3 or not all(read_key(cell.text) for cell in top[1:]):
        return False
    return bool(read_key(top[0].text) or dice_in(top[0].text, notation)) and not _is_keyed(rest)


def turned(grid: Grid) -> Grid:
    """Return the rows as columns. If the keys had no label, a blank header is put over them."""
    rows = [list(column) for column in zip(*_filled(grid), strict=True)]
    if rows and read_key(rows[0][0].text):
        rows.insert(0, [Cell("", line=cell.line) for cell in rows[0]])
    return rows


def header_and_rows(grid: Grid) -> Grid:
    """Return the header, which may be blank, and then every row that has something in it."""
    rows = _filled(grid)
    if not rows:
        return [[Cell("")]]
    if rows[0] is not grid[0]:
        # Markdown needs a header, so some books leave it empty and put theirs in the first row.
        is_labelled = all(cell.is_bold or not cell.text for cell in rows[0]) or _is_keyed(rows[1:])
        if not is_labelled or read_key(rows[0][0].text):
            rows.insert(0, grid[0])
    return _stacked(rows)


def as_text(grid: Grid) -> list[Row]:
    """Return the rows as the finder of rolls sees them."""
    return [Row([cell.own_text for cell in row], max(cell.line for cell in row)) for row in grid]


def _filled(grid: Grid) -> Grid:
    return [row for row in grid if any(cell.text for cell in row)]


def _is_keyed(rows: Grid) -> bool:
    return bool(rows) and all(read_key(row[0].text) for row in rows)


def _stacked(rows: Grid) -> Grid:
    """Put the parts of a table under one another, if it is printed in halves or thirds side by side."""
    width = len(rows[0])
    if not (size := _width_under_like_headers(rows[0]) or _width_of_continued_keys(rows)):
        return rows
    body = [row[left : left + size] for left in range(0, width, size) for row in rows[1:]]
    stacked = [rows[0][:size], *_filled(body)]
    if width % size and not any(cell.text for row in stacked for cell in row[width % size :]):
        size = width % size  # An empty column stands between the parts, and is no column of the table.
    return [[*row, *[Cell("")] * size][:size] for row in stacked]


def _width_under_like_headers(header: list[Cell]) -> int:
    """Return the width of each part if the header repeats itself, and otherwise 0."""
    labels = [cell.text for cell in header]
    sizes = (size for size in range(1, len(labels)) if labels == labels[:size] * (len(labels) // size))
    return next(sizes, 0) if any(labels) else 0


def _width_of_continued_keys(rows: Grid) -> int:
    """Return the width of each part if one run of keys goes on under blank or like headers, and otherwise 0."""
    header, *body = as_text(rows)
    if len(header.cells) < 4:
        return 0
    for run in key_columns(header.cells, dict(enumerate(body)))[:1]:
        starts = sorted({key.column for key in run.keys})
        if len(sizes := {right - left for left, right in pairwise(starts)}) == 1:
            size = sizes.pop()
            are_alike = all(label in ("", header.cells[at % size]) for at, label in enumerate(header.cells))
            if are_alike and starts[0] < size and len(header.cells) <= size * len(starts):
                return size
    return 0
