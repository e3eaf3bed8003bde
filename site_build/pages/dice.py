"""Makes the dice in a page's text rollable."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it.token import Token

from rules_core.dice.notation import Dialect
from rules_core.dice.notation.prose import find_dice
from site_build.pages.tokens import prose, text

UNROLLED = "unrolled"
"""Set in an inline token's `meta` to leave its dice as text."""

_EMPHASIS = {"em", "strong", "s"}
_HTML_TAG = re.compile(r"<(/?)(?:a|button|code|kbd|label|pre|samp|script|style|summary|textarea|h[1-6])[\s>]", re.I)
_OBJECT = "\ufffc"  # stands for a link, a picture or code: neither part of a word nor a space


def mark_dice(tokens: Sequence[Token], dialect: Dialect) -> None:
    """Wrap each expression in `<ts-roll>`, except in headings, summaries, links and code."""
    # Unlike a game term, dice in a table's head are wanted: “Effect (lasts 1d10 minutes)”.
    heads = [inline for opening, inline in pairwise(tokens) if opening.type == "th_open"]
    for inline in (*prose(tokens), *heads):
        if not inline.meta.get(UNROLLED):
            _mark(inline, dialect)


def _mark(inline: Token, dialect: Dialect) -> None:
    # Read across emphasis, or `**1d6** + 2` would roll without its 2.
    children = inline.children or []
    pieces = list(_as_read(children))
    words = "".join(pieces)
    found = list(find_dice(words, dialect))
    if not found:
        return
    marked: list[Token] = []
    start = 0
    for child, piece in zip(children, pieces, strict=True):
        end = start + len(piece)
        inside = [each for each in found if max(each.start, start) < min(each.end, end)]
        for each in inside:
            first, last = max(each.start, start), min(each.end, end)
            opening = Token("roll_open", "ts-roll", 1)
            if (first, last) != (each.start, each.end):
                opening.attrSet("dice", words[each.start : each.end])
            if dialect:
                opening.attrSet("dialect", dialect.names)
            marked += [text(words[start:first]), opening, text(words[first:last]), Token("roll_close", "ts-roll", -1)]
            start = last
        marked.append(text(words[start:end]) if inside else child)
        start = end
    inline.children = marked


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
