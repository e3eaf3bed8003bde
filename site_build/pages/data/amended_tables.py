"""This module applies house rules to a table in a page or a spreadsheet. Its cells are amended as text.

The amended table keeps the settings, the notation and the surrounding words of the printed one, and so its dice.
"""

from collections.abc import Sequence
from dataclasses import replace

from markdown_it.token import Token

from calculators.layers import Amendment, AmendmentError, Edit, Layer, matched
from site_build.pages.amounts import Blank, Number, Range, read_column
from site_build.pages.data.table_data import column_names
from site_build.pages.embeds.amendments import was
from site_build.pages.notation import Dice
from site_build.pages.secrets.marking import is_secret
from site_build.pages.secrets.marks import MARKED
from site_build.pages.tables.cells import Cell, Grid, Place, grid_of, grid_of_list
from site_build.pages.tables.drawing import draw_items, draw_table
from site_build.pages.tables.keys import read_key
from site_build.pages.tables.table import Table
from site_build.pages.tokens import inline, text


def amended_table(table: Table, amendments: Sequence[Amendment], layer: Layer) -> Table:
    """Return the table with its rows amended, and new tokens that show them. Raises AmendmentError."""
    rows = _amended_rows(table, amendments, layer)
    if table.is_list:
        tokens = [table.tokens[0], *draw_items(rows), table.tokens[-1]]
        return replace(table, printed=grid_of_list(tokens), tokens=tokens)
    tokens = draw_table([[table.title] * len(rows[0]), *rows] if table.title and len(rows[0]) > 1 else rows)
    if table.tokens:
        tokens[0].attrs, tokens[0].map = dict(table.tokens[0].attrs), table.tokens[0].map
    tokens[0].meta["table"] = amended = replace(table, printed=grid_of(tokens), tokens=tokens)
    return amended


def compared(id: str, ours: Table, books: Table) -> Table:
    """Mark the cells in which two tables differ, since one from Python was amended as it was declared."""
    header, printed = ours.rows[0], {row[0].text: row for row in books.rows[1:]}
    notes: dict[Place | None, str] = {}
    for row in ours.rows[1:]:
        edit = Edit(row[0].text, "", None, "add", Amendment(id, "add", {}))
        if edit.name not in printed:
            notes |= {cell.place: edit.whole.note for cell in row}
            continue
        before = {heading.text: cell.text for heading, cell in zip(books.rows[0], printed[edit.name], strict=True)}
        for heading, cell in zip(header, row, strict=True):
            if cell.text != (old := before.get(heading.text, "")):
                notes[cell.place] = edit.change(heading.text, cell.text, old or "blank").note
    marked = [[cell._replace(amended=notes.get(cell.place, "")) for cell in row] for row in ours.printed]
    return replace(ours, printed=marked)


def naming_columns(rows: Grid) -> list[int]:
    """Return the columns that can name a row, the usual first. In a roll table, the name comes after the number."""
    return [1, 0] if len(rows[0]) > 1 and all(read_key(row[0].text) for row in rows[1:]) else [0]


def whose_changes(id: str) -> Token:
    """Return the line under an amended table, which is filled in once the house rules have their places."""
    return Token("embed", "", 0, meta={"kind": "amend", "id": id, "under": id})


def _amended_rows(table: Table, amendments: Sequence[Amendment], layer: Layer) -> Grid:
    header, *body = table.rows
    names = column_names([cell.text for cell in header])
    headings = {cell.text or name: name for cell, name in zip(header, names, strict=True)}
    keys = naming_columns(table.rows)
    ways = [[row[key].text for key in keys if row[key].text] for row in body]
    kept: dict[object, list[Cell]] = dict(enumerate(body))
    for edit in matched(amendments, ways, headings | {name: name for name in names}, [names[key] for key in keys]):
        layer.latest = edit.amendment
        if edit.how != "change":
            layer.changes.append((edit.amendment, edit, edit.whole))
        if edit.how == "remove":
            del kept[edit.place]
            continue
        row = [Cell("")] * len(header) if edit.place is None else list(body[edit.place])
        if edit.place is None:
            row[names.index(edit.key)] = _new_cell(Cell(""), edit.name, edit.whole.note, "added")
        for column, (words, amendment) in edit.cells.items():
            at = names.index(column)
            _check_figure(table, at, words, amendment)
            if words != row[at].text:
                row[at] = _changed(edit, row[at], header[at].text or column, words, amendment, layer)
        kept[edit.name if edit.place is None else edit.place] = row
    if not kept:
        raise AmendmentError(amendments[-1], f"this leaves {amendments[-1].table} with no rows")
    return [header, *kept.values()]


def _changed(edit: Edit, printed: Cell, heading: str, words: str, amendment: Amendment, layer: Layer) -> Cell:
    if edit.how == "add":
        return _new_cell(printed, words, edit.whole.note, "")
    change = edit.change(heading, words, printed.text or "blank")
    layer.changes.append((amendment, edit, change))
    return _new_cell(printed, words, change.note, f"book: {printed.text or '—'}")


def _new_cell(printed: Cell, words: str, note: str, beside: str) -> Cell:
    """Return a cell to put in place of another. The `note` is for the working, and `beside` is shown on the page."""
    opening = Token("td_open", "td", 1, attrs=dict(printed.tokens[0].attrs) if printed.tokens else {})
    if any(is_secret(child) for each in printed.inlines for child in each.children or ()):
        opening.attrJoin("class", MARKED)  # The book's words are shown beside the new ones.
    shown = inline(text(words))
    tokens = [opening, shown, *([was(beside)] if beside else []), Token("td_close", "td", -1)]
    return Cell(words, [shown], printed.line, tokens=tokens, row=printed.row, amended=note)


def _check_figure(table: Table, column: int, words: str, amendment: Amendment) -> None:
    """Refuse words in a column of figures, which takes only a number, dice or a range."""
    header, *body = (row[column].text for row in table.rows)
    *printed, given = read_column([*body, words], table.notation)
    figures = Number | Dice | Range | Blank
    holds_figures = all(isinstance(each, figures) for each in printed) and any(each != Blank() for each in printed)
    if holds_figures and not isinstance(given, figures):
        raise AmendmentError(amendment, f"“{words[:60]}” under {header}: this column holds figures")
