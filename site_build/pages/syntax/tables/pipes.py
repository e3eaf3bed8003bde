"""This module parses tables of pipes, as GitHub writes them.

Unlike GitHub, it keeps the cells that pass the header's, and `[[Page|words]]` is one cell.
Homebrewery adds header rows and column widths. Its `||` widens the cell before it, and `^` joins the one above.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore

from site_build.pages.syntax.faults import complain
from site_build.pages.syntax.lines import text_of
from site_build.pages.syntax.obsidian import BLOCK_ID
from site_build.pages.syntax.tables.rows import Cell, Row, push_table, row_of
from site_build.pages.syntax.wiki_links import WIKI_LINK

_MOST_HEADERS = 4
_DIVIDER = re.compile(r"(?!- |.$)[-:|][-:|+%\d\s]*")
_COLUMN = re.compile(r"(:?)-+(?:\d+%-*)?(:?)")
_ALIGNS = {("", ""): "", (":", ""): "left", ("", ":"): "right", (":", ":"): "center"}
_RAISED = re.compile(r"\^[^\s^]+\^$|\\\^$")
_LEFT_OVER = re.compile(r"^(?:(?=.*\|)(?=.*--)[-:| ]+|\+[-=:+]{3,}\+)$", re.MULTILINE)


def pipe_tables_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    markdown.core.ruler.after("block", "failed_tables", _report_failed)


def _report_failed(state: StateCore) -> None:
    """Report each paragraph that holds a table's divider, since its author meant it for a table."""
    for token in state.tokens:
        if (
            token.type == "inline"
            and token.map
            and "|" in token.content
            and (found := _LEFT_OVER.search(token.content))
        ):
            line = token.map[0] + 1 + token.content.count("\n", 0, found.start())
            message = "this is shown as text: the rows of its table do not have the columns that this line has"
            complain(state.env, line, "table-row", message)


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    if not (found := _heading(state, first, end)) or silent:
        return bool(found)
    divider, aligns = found
    last = _end_of_rows(state, divider + 1, end)
    # To Obsidian such a line names the table, and is no row of it.
    is_named = last > divider + 1 and bool(BLOCK_ID.fullmatch(text_of(state, last - 1)))
    has_spans = state.env.get("brew") or divider > first + 1

    def rows(lines: range) -> list[Row]:
        written = [(line, _fitted(state, line, len(aligns))) for line in lines]
        return _spanned(written) if has_spans else [row_of(line, [*map(str.strip, cells)]) for line, cells in written]

    body = range(divider + 1, last - 1 if is_named else last)
    table = push_table(state, first, last, rows(range(first, divider)), rows(body), aligns)
    if is_named:
        table.meta["anchor"] = text_of(state, last - 1)
    return True


def _heading(state: StateBlock, first: int, end: int) -> tuple[int, list[str]] | None:
    """Return the divider's line, and how each column is aligned."""
    for line in range(first + 1, min(end, first + 1 + _MOST_HEADERS)):
        if "|" not in text_of(state, line - 1) or state.sCount[line] < state.blkIndent:
            return None
        if aligns := _aligns(text_of(state, line)):
            fits = all(len(_cells(text_of(state, each))) == len(aligns) for each in range(first, line))
            return (line, aligns) if fits else None
        if not (text_of(state, first).startswith("|") and text_of(state, line).startswith("|")):
            return None
    return None


def _aligns(divider: str) -> list[str]:
    """Return how each column is aligned by a line such as `|:--|--:|`, or an empty list if it is no divider."""
    if not _DIVIDER.fullmatch(divider):
        return []
    # Pandoc, after Org mode, takes + for | here.
    columns = [
        _COLUMN.fullmatch(each.strip()) for each in re.split(r"[|+]", divider.removeprefix("|").removesuffix("|"))
    ]
    return [_ALIGNS[each[1], each[2]] for each in columns if each] if all(columns) else []


def _end_of_rows(state: StateBlock, line: int, end: int) -> int:
    """Return the line after a table's last row. A blank line or the start of another block ends the rows."""
    others = state.md.block.ruler.getRules("blockquote")
    parent, state.parentType = state.parentType, "table"
    while line < end and state.sCount[line] >= state.blkIndent and (words := text_of(state, line).strip()):
        if words[0] != "|" and any(rule(state, line, end, True) for rule in others):
            break
        line += 1
    state.parentType = parent
    return line


def _fitted(state: StateBlock, line: int, width: int) -> list[str]:
    """Return a row's cells, at most `width` of them. Any more are joined to the last, and reported."""
    cells = _cells(text_of(state, line))
    if any(map(str.strip, cells[width:])):
        message = f"this row has {len(cells)} cells and its header {width}. The last ones share a cell"
        complain(state.env, line + 1, "table-row", message)
        cells[width - 1 :] = [" | ".join(filter(None, map(str.strip, cells[width - 1 :])))]
    return cells[:width]


def _cells(row: str) -> list[str]:
    """Return a row's cells with their spaces, since only a cell with none widens another."""
    if "[[" in row:
        row = WIKI_LINK.sub(lambda link: link[0].replace("\\|", "|").replace("|", "\\|"), row)
    cells = escapedSplit(row) if "\\" in row else row.split("|")
    return cells[1 if cells[0] == "" else 0 : -1 if cells[-1] == "" else None]


def _spanned(written: list[tuple[int, list[str]]]) -> list[Row]:
    """Return the rows with Homebrewery's merged cells, given each row's line and the texts of its cells."""
    rows = []
    above: dict[int, Cell] = {}
    for line, texts in written:
        cells: list[Cell] = []
        for column, text in enumerate(texts):
            if cells and not text:
                cells[-1].across += 1
            else:
                cells.append(Cell(text.strip(), column))
        over, above = above, {cell.column: cell for cell in cells}
        for cell in cells:
            top = over.get(cell.column)
            if top and top.across == cell.across and cell.text.endswith("^") and not _RAISED.search(cell.text):
                top.text, top.down = f"{top.text} {cell.text[:-1]}".strip(), top.down + 1
                above[cell.column] = top
        rows.append(Row(line, [cell for cell in cells if above[cell.column] is cell], len(texts)))
    return rows
