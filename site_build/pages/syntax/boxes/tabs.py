"""This module parses Material's `=== "Tab"`. Each tab becomes an open fold, so that search and print reach them all."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from site_build.pages.syntax.boxes.callouts import closing, opening
from site_build.pages.syntax.lines import starts_with, take_line, text_of

_TAB = re.compile(r'===[!+]{0,2} +"(.+)"')


def tabs_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "tab", _tab, {"alt": ["paragraph"]})


def _tab(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Read a tab's line and the indented blocks under it."""
    if not starts_with(state, line, "==="):
        return False
    if not (found := _TAB.fullmatch(text_of(state, line))) or silent:
        return bool(found)
    indent = state.sCount[line] + 4
    outside = (each for each in range(line + 1, end) if not state.isEmpty(each) and state.sCount[each] < indent)
    last = next(outside, end)
    box = opening("note", found[1], take_line(state, line, "tab"), fold="+")
    box[0].map = [line, last]
    state.tokens[-1:] = box
    outer = state.blkIndent, state.lineMax, state.level
    state.blkIndent, state.lineMax, state.level = indent, last, state.level + 1
    state.md.block.tokenize(state, line + 1, last)
    state.blkIndent, state.lineMax, state.level = outer
    state.tokens.append(closing())
    state.line = last
    return True
