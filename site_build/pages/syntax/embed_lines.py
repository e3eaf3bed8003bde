"""This module parses a line such as `::: kind id` into an `embed` token, which a later step expands.

It is a block rule, so that the same line in a code fence stays text.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from site_build.pages.syntax.lines import starts_with

_EMBED = re.compile(r"::: *([a-z-]+)(?: +(\S+))?\s*")
_FOLDED = re.compile(r"::: *(calculator) +(\S+) +folded\s*")
_AMEND = re.compile(r"::: *(amend) +(\S+) +(.+?)\s*")


def embed_lines_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("table", "embed", _embed, {"alt": ["paragraph", "reference", "blockquote", "list"]})


def _embed(state: StateBlock, line: int, last_line: int, silent: bool) -> bool:
    if not starts_with(state, line, ":::"):
        return False
    span = state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line]
    found = _EMBED.fullmatch(*span) or _FOLDED.fullmatch(*span) or _AMEND.fullmatch(*span)
    if not found or state.is_code_block(line):
        return False
    if not silent:
        token = state.push("embed", "", 0)
        token.content = found[0]
        token.meta = {"kind": found[1], "id": found[2] or ""}
        if found.re is _FOLDED:
            token.meta["is_folded"] = True
        if found[1] == "amend":
            token.meta["how"] = found[3] if found.re is _AMEND else ""
        token.map = [line, line + 1]
        state.line = line + 1
    return True
