"""This module parses Obsidian's `==highlights==` and `^block-ids`, and reports its plugins' queries."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from site_build.pages.syntax.dice_roller import roller
from site_build.pages.syntax.faults import complain
from site_build.pages.tokens import start_of, with_lines

_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]{1,2000})(?<=\S)==")
_FILE_NAME = re.compile(r"`= *this\.file\.name *`")
_QUERY = re.compile(r"= *(?:this\.|\[\[)|\$= *dv\.|encounter: ")
_QUERY_FENCES = ("dataview", "dataviewjs", "encounter", "encounter-table")
BLOCK_ID = re.compile(r"(?:^|\s)(\^(?!\d{1,5}\Z)[A-Za-z0-9][A-Za-z0-9-]{2,})\Z")


def obsidian_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("backticks", "highlight", _highlight)
    markdown.inline.ruler.before("backticks", "dice_roller", roller)
    markdown.core.ruler.before("inline", "block_ids", _block_ids)
    markdown.core.ruler.before("inline", "file_name_title", _file_name_title)
    markdown.core.ruler.after("inline", "queries", _report_queries)


def _highlight(state: StateInline, silent: bool) -> bool:
    if not (found := _HIGHLIGHT.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        end, state.pos, state.posMax = state.posMax, found.start(1), found.end(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = end
    state.pos = found.end()
    return True


def _file_name_title(state: StateCore) -> None:
    """Drop a first heading that is Dataview's `=this.file.name`, since a page with no title is named for its file."""
    first = next((place for place, token in enumerate(state.tokens) if token.type == "heading_open"), None)
    if first is not None and _FILE_NAME.fullmatch(state.tokens[first + 1].content):
        del state.tokens[first : first + 3]


def _report_queries(state: StateCore) -> None:
    """Report the code that Dataview or Initiative Tracker would replace with its result."""
    for token, line in with_lines(state.tokens):
        is_inline = token.type == "code_inline" and _QUERY.match(token.content)
        if is_inline or (token.type == "fence" and token.info.strip() in _QUERY_FENCES):
            complain(state.env, line, "left-out", "this is for a plugin of Obsidian to run, so it is shown as typed")


def _block_ids(state: StateCore) -> None:
    """Make each `^block-id` the anchor of its block.

    An id ends its paragraph or item, or stands alone after its table, list or quotation.
    """
    if "^" not in state.src:
        return
    tokens = state.tokens
    for place in reversed(range(1, len(tokens))):
        words = tokens[place] if place < len(tokens) else tokens[0]
        if words.type != "inline" or tokens[place - 1].tag != "p" or not (found := BLOCK_ID.search(words.content)):
            continue
        words.content = words.content[: found.start()]
        start = place - 1
        if not words.content and place > 1 and tokens[place - 2].nesting < 1:
            del tokens[start : place + 2]
            start = start_of(tokens, start - 1)
        elif tokens[start - 1].type == "list_item_open":
            start -= 1
        tokens[start].meta["anchor"] = found[1]
