"""Makes the dice in a page's text rollable."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.token import Token

from rules_core.dice.notation import Dialect
from rules_core.dice.notation.prose import find_dice

UNROLLED = "unrolled"
"""Set in an inline token's `meta` to leave its dice as text."""

_EMPHASIS = {"em", "strong", "s"}
_HTML_TAG = re.compile(r"<(/?)(?:a|button|code|kbd|label|pre|samp|script|style|summary|textarea|h[1-6])[\s>]", re.I)
_OBJECT = "\ufffc"  # stands for a link, a picture or code: neither part of a word nor a space


def mark_dice(tokens: Sequence[Token], dialect: Dialect) -> int:
    """Wrap each expression in `<ts-roll>`, except in headings, links and code. Returns how many there are."""
    return sum(
        _mark(inline, dialect)
        for opening, inline in pairwise(tokens)
        if inline.type == "inline" and opening.type != "heading_open" and not inline.meta.get(UNROLLED)
    )


def _mark(inline: Token, dialect: Dialect) -> int:
    # Read across emphasis, or `**1d6** + 2` would roll without its 2.
    children = inline.children or []
    pieces = list(_as_read(children))
    text = "".join(pieces)
    found = list(find_dice(text, dialect))
    if not found:
        return 0
    marked: list[Token] = []
    start = 0
    for child, piece in zip(children, pieces, strict=True):
        end = start + len(piece)
        inside = [each for each in found if max(each.start, start) < min(each.end, end)]
        for each in inside:
            first, last = max(each.start, start), min(each.end, end)
            opening = Token("roll_open", "ts-roll", 1)
            if (first, last) != (each.start, each.end):
                opening.attrSet("dice", text[each.start : each.end])
            if dialect:
                opening.attrSet("dialect", dialect.names)
            marked += [_text(text[start:first]), opening, _text(text[first:last]), Token("roll_close", "ts-roll", -1)]
            start = last
        marked.append(_text(text[start:end]) if inside else child)
        start = end
    inline.children = marked
    return len(found)


def _as_read(children: Sequence[Token]) -> Iterator[str]:
    """The text that each child adds to the sentence."""
    hidden = 0
    for child in children:
        if child.tag == "a":
            hidden += child.nesting
        elif child.type == "html_inline" and (tag := _HTML_TAG.match(child.content)):
            hidden = max(0, hidden + (-1 if tag[1] else 1))
        if child.type == "text" and not hidden:
            yield child.content
        else:
            yield "" if child.tag in _EMPHASIS else "\n" if child.type.endswith("break") else _OBJECT


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
