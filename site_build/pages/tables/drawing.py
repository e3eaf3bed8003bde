"""This module gives tokens to a grid of cells: a spreadsheet's, a list's, or one that house rules have changed.

Each cell and row keeps the attributes that it was written with, such as its alignment or the mark of a secret.
"""

from collections.abc import Iterator, Sequence
from copy import copy

from markdown_it.token import Token

from site_build.pages.tables.cells import Cell, Grid, Place
from site_build.pages.tables.layouts import has_title
from site_build.pages.tokens import inline


def draw_table(grid: Grid) -> list[Token]:
    """Return the tokens that such a table in a page would have. Its first row, after any title, is the header."""
    covered: set[Place] = set()
    heads = 2 if has_title(grid) else 1
    head = [token for y in range(heads) for token in _row(grid, y, "th", range(heads), covered)]
    body = [token for y in range(heads, len(grid)) for token in _row(grid, y, "td", range(len(grid)), covered)]
    return _within("table", [*_within("thead", head), *_within("tbody", body)])


def draw_items(grid: Grid) -> list[Token]:
    """Return the items of a list, from the rows under its header."""
    tokens: list[Token] = []
    for (cell,) in grid[1:]:
        item = _cell("li", cell)
        item[0].type, item[-1].type = "list_item_open", "list_item_close"
        tokens += item
    return tokens


def _row(grid: Grid, y: int, tag: str, reach: range, covered: set[Place]) -> list[Token]:
    """Draw one row. Its merged cells may run down to the rows in `reach`, and add their places to `covered`."""
    cells = grid[y]
    written = {id(cell.row): cell.row for cell in cells if cell.row}
    # A table that was turned has cells from several written rows, and each cell then takes its own row's class.
    own = next(iter(written.values())) if len(written) == 1 else None
    inside: list[Token] = []
    for x, cell in enumerate(cells):
        if (y, x) in covered:
            continue
        across, down = _extent(grid, (y, x), reach, covered)
        covered.update((y + below, x + beside) for below in range(down) for beside in range(across))
        opening, *rest = _cell(tag, cell)
        opening.attrs |= {name: str(span) for name, span in (("colspan", across), ("rowspan", down)) if span > 1}
        if cell.row and not own and "class" in cell.row.attrs:
            opening.attrJoin("class", str(cell.row.attrs["class"]))
        inside += [opening, *rest]
    tokens = _within("tr", inside)
    if own:
        tokens[0].attrs, tokens[0].map = dict(own.attrs), copy(own.map)
    return tokens


def _extent(grid: Grid, place: Place, reach: range, covered: set[Place]) -> tuple[int, int]:
    """Return how many columns and rows the cell still covers from this place."""
    y, x = place
    first, across, down = grid[y][x].first, 1, 1

    def is_same(row: int, column: int) -> bool:
        is_inside = row in reach and column < len(grid[row]) and (row, column) not in covered
        return first is not None and is_inside and grid[row][column].first == first

    while is_same(y, x + across):
        across += 1
    while all(is_same(y + down, x + beside) for beside in range(across)):
        down += 1
    return across, down


def _cell(tag: str, cell: Cell) -> list[Token]:
    tokens = _within(tag, list(_copies(cell.tokens[1:-1] or cell.inlines)) or [inline()])
    if cell.tokens:
        attrs = cell.tokens[0].attrs
        tokens[0].attrs = {name: value for name, value in attrs.items() if name not in ("colspan", "rowspan")}
    if cell.amended:
        tokens[0].meta["amended"] = cell.amended
    return tokens


def _within(tag: str, inside: list[Token]) -> list[Token]:
    return [Token(f"{tag}_open", tag, 1, block=True), *inside, Token(f"{tag}_close", tag, -1, block=True)]


def _copies(tokens: Sequence[Token]) -> Iterator[Token]:
    """Copy the tokens, since later steps change them and a cell may be drawn more than once."""
    for token in map(copy, tokens):
        token.attrs, token.meta, token.map = dict(token.attrs), dict(token.meta), copy(token.map)
        token.children = token.children and list(_copies(token.children))
        yield token
