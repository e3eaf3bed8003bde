"""This module parses emphasis as CommonMark does, but for three cases.

Chinese, Japanese and Korean put no space between `**动作：**` and the next word, so their letters serve as one.
An underscore within a word stays part of its text, so that john_doe@example.com is seen whole.
And the star of 1d6*10 multiplies: as emphasis it would leave 1d610.
"""

import re
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis

_WITHIN_A_WORD = re.compile(r"(?<=[^\W_])_++(?=[^\W_])|(?<=\d)\*(?=[A-Za-z\d(])|(?<=\d\))\*(?=\d)")


def emphasis_plugin(markdown: MarkdownIt) -> None:
    markdown.inline.ruler.at("emphasis", _emphasis)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Read a run of `*` or `_`, as text if it is within a word and otherwise as a mark of emphasis."""
    start, source = state.pos, state.src
    if silent or source[start] not in "*_":
        return False
    if found := _WITHIN_A_WORD.match(source, start, state.posMax):
        state.pending += found[0]
        state.pos = found.end()
        return True
    emphasis.tokenize(state, silent)
    before, after = source[start - 1] if start else " ", source[state.pos] if state.pos < state.posMax else " "
    if source[start] == "*" and not source.isascii() and (_is_cjk(before) or _is_cjk(after)):
        for delimiter in state.delimiters[start - state.pos :]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


def _is_cjk(sign: str) -> bool:
    """Say whether a character is Chinese, Japanese or Korean. Emoji are as wide, but do not count."""
    return sign >= "\u1100" and not "\U0001f000" <= sign <= "\U0001ffff" and east_asian_width(sign) in "WFH"
