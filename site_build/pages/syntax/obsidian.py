"""This module parses Obsidian's `==highlights==` and `^block-ids`, and its dice roller's `dice: 1d6` in code."""

import re
from urllib.parse import quote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from site_build.pages.tokens import start_of

_HIGHLIGHT = re.compile(r"==(?=[^\s=])([^=\n]{1,2000})(?<=\S)==")
_ROLLER = re.compile(r"`dice: *([^`\[\]|]+)(?:\|[^`]*)?`")
_TABLE_ROLLER = re.compile(r"`dice: *\[\[([^`\[\]|]{1,500})\]\](?:\\?\|[^`]*)?`")
BLOCK_ID = re.compile(r"(?:^|\s)(\^(?!\d{1,5}\Z)[A-Za-z0-9][A-Za-z0-9-]{2,})\Z")


def obsidian_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.before("backticks", "obsidian", _inline)
    markdown.core.ruler.before("inline", "block_ids", _block_ids)


def _inline(state: StateInline, silent: bool) -> bool:
    """Read a highlight or a roller. A roller's dice become plain text, and its `[[table]]` a link that rolls."""
    if state.src[state.pos] == "`" and (table := _TABLE_ROLLER.match(state.src, state.pos, state.posMax)):
        if not silent:
            link = state.push("link_open", "a", 1)
            link.attrs["href"], link.meta = quote(table[1]), {"wiki": (table[1],), "rolls": True}
            state.push("text", "", 0).content = table[1].rpartition("#")[2].removeprefix("^")
            state.push("link_close", "a", -1)
        state.pos = table.end()
        return True
    pattern = {"=": _HIGHLIGHT, "`": _ROLLER}.get(state.src[state.pos])
    if not pattern or not (found := pattern.match(state.src, state.pos, state.posMax)):
        return False
    if pattern is _ROLLER and not silent:
        state.pending += found[1]
    elif pattern is _HIGHLIGHT and not silent:
        end, state.pos, state.posMax = state.posMax, found.start(1), found.end(1)
        state.push("mark_open", "mark", 1)
        state.md.inline.tokenize(state)
        state.push("mark_close", "mark", -1)
        state.posMax = end
    state.pos = found.end()
    return True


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
