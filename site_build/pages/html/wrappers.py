"""This module lets Markdown follow straight after a line that is only a tag such as `<div …>`.

Homebrewery, Jekyll and Material all read it as Markdown, though CommonMark takes it for more HTML.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock

from site_build.pages.syntax.lines import starts_with, text_of

_WRAPPER = re.compile(r"(?:</?(?:div|center|details|figure|section|aside)\b[^<>]*> *)+", re.IGNORECASE)
_MARKDOWN = re.compile(r"(?<=\s)markdown(?:=\S+?)?(?=[\s>])")
_LONGEST_OPENING = 10


def html_wrappers_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.before("html_block", "html_wrapper", _wrapper)


def _wrapper(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read the opening lines of such an element as a block of HTML that ends where the Markdown starts."""
    if not starts_with(state, first, "<"):
        return False
    words = text_of(state, first)
    # In a project, Python-Markdown's rule holds: only an element that says `markdown` has any.
    is_meant = state.env.get("plain") or words.startswith("</") or _MARKDOWN.search(words)
    if not (is_meant and _WRAPPER.match(words)):
        return False
    for line in range(first, min(end - 1, first + _LONGEST_OPENING)):
        if state.isEmpty(line + 1):
            break
        words, following = text_of(state, line), text_of(state, line + 1)
        if (_WRAPPER.fullmatch(words) or words.endswith("</summary>")) and following and following[0] != "<":
            token = state.push("html_block", "", 0)
            token.map, token.content = [first, line + 1], state.getLines(first, line + 1, state.blkIndent, True)
            state.line = line + 1
            return True
    return False
