"""GitHub drops the cells of a row that pass its header's. We keep them, and keep `[[Page|words]]` in one cell."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, table
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore

from site_build.pages.syntax import complain, text_of
from site_build.pages.syntax.obsidian import BLOCK_ID
from site_build.pages.syntax.wiki_links import WIKI_LINK

_DIVIDER = re.compile(r"^(?=.*\|)(?=.*--)[-:| ]+$", re.MULTILINE)


def table_cells_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    markdown.core.ruler.after("block", "failed_tables", _report_failed)


def _report_failed(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline" and token.map and "|" in token.content and (found := _DIVIDER.search(token.content)):
            line = token.map[0] + 1 + token.content.count("\n", 0, found.start())
            message = "this is shown as text: a table needs one header row above this line, with as many cells"
            complain(state.env, line, "table-row", message)


def _table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    start = len(state.tokens)
    if not table(state, first, end, silent):
        return bool(state.env.get("brew")) and _under_two_headers(state, first, end, silent)
    if not silent and state.line > first + 2 and BLOCK_ID.fullmatch(last := text_of(state, state.line - 1).strip()):
        # To Obsidian this line names the table, and is no row of it.
        del state.tokens[start:]
        end = state.line
        table(state, first, end - 1, silent)
        state.tokens[start].meta["anchor"], state.line = last, end
    rows: dict[int, list[int]] = {}
    for place, token in enumerate(state.tokens[start:], start):
        if token.type == "inline" and token.map and token.map[0] > first:
            rows.setdefault(token.map[0], []).append(place)
    for line, places in rows.items():
        source = text_of(state, line)
        if "[[" in source or source.strip("|").count("|") >= len(places):
            cells = _cells(source)
            if any(cells[len(places) :]):
                message = f"this row has {len(cells)} cells and its header {len(places)}. The last ones share a cell"
                complain(state.env, line + 1, "table-row", message)
                cells[len(places) - 1 :] = [" | ".join(filter(None, cells[len(places) - 1 :]))]
            for place, cell in zip(places, cells + [""] * len(places), strict=False):
                state.tokens[place].content = cell
    return True


def _under_two_headers(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """In a brew, `||` widens the cell before it and `^` joins the one above. The two rows become one."""
    above, start = text_of(state, first), len(state.tokens)
    if not (above.startswith("|") and table(state, first + 1, end, True)):
        return False
    labels = _cells(above)
    if len(labels) != len(_cells(text_of(state, first + 1))):
        return False
    if not silent:
        _table(state, first + 1, end, silent)
        headers = (token for token in state.tokens[start:] if token.type == "inline")
        label = ""
        for cell, header in zip(labels, headers, strict=False):
            label = cell or label
            header.content = f"{label} {header.content.removesuffix('^')}".strip()
    return True


def _cells(row: str) -> list[str]:
    row = WIKI_LINK.sub(lambda link: link[0].replace("\\|", "|").replace("|", "\\|"), row)
    cells = escapedSplit(row)
    return [cell.strip() for cell in cells[cells[0] == "" : -1 if cells[-1] == "" else None]]
