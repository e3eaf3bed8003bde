"""This module makes a button of each roll in a page's text."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from markdown_it.token import Token

from rules_core.dice.notation.prose import Found, find_dice
from site_build.pages.notation import Notation
from site_build.pages.tokens import as_read, prose, text

UNROLLED = "unrolled"
"""A step sets this in an inline token's `meta` to leave its dice as text."""
NOTATION = "notation"
"""Under this, the `meta` of an inline token that was copied from another page has that page's notation."""

_MAY_BE_DICE = re.compile(r"[\d%％fF](?:(?<=[^\W\d][\d%％])|(?<=\d)[^\W\d]|(?<=[dD][fF]))")


def mark_dice(tokens: Sequence[Token], usual: Notation) -> list[Token]:
    """Wrap each expression in `<ts-roll>`, except in headings, summaries, links and code.

    Return any code whose `dice` attribute cannot be rolled.
    """
    # Unlike a game term, dice in a table's head are wanted: “Effect (lasts 1d10 minutes)”.
    heads = [inline for opening, inline in pairwise(tokens) if opening.type == "th_open"]
    unread: list[Token] = []
    for inline in (*prose(tokens), *heads):
        children, notation = inline.children or [], inline.meta.get(NOTATION, usual)
        if not inline.meta.get(UNROLLED) and _MAY_BE_DICE.search(" ".join([child.content for child in children])):
            inline.children = children = list(_marked(children, notation))
        if any("dice" in child.meta for child in children):
            inline.children = [each for child in children for each in _as_given(child, notation, unread)]
    return unread


def roll_of(words: str, attributes: dict[str, str]) -> list[Token]:
    """Return a button that shows these words."""
    return [Token("roll_open", "ts-roll", 1, attrs={**attributes}), text(words), Token("roll_close", "ts-roll", -1)]


def _marked(children: Sequence[Token], notation: Notation) -> Iterator[Token]:
    # The line is read across emphasis and links, or `**1d6** + [Might](…)` would roll without its Might.
    pieces = list(_read(children))
    words = "".join(piece for piece, _ in pieces)
    rolls = iter(_dice_in(words, notation))
    found, start, is_begun = next(rolls, None), 0, False
    for child, (piece, is_text) in zip(children, pieces, strict=True):
        end, place = start + len(piece), start
        while found and found.start < end:
            first, last = max(found.start, start), min(found.end, end)
            if is_text and words[first:last].strip():
                attributes = found.attributes(words[first:last], notation.dialect) | (
                    {"continues": ""} if is_begun else {}
                )
                yield from (text(words[place:first]), *roll_of(words[first:last], attributes))
                place, is_begun = last, True
            if found.end > end:
                break
            found, is_begun = next(rolls, None), False
        yield child if place == start else text(words[place:end])
        start = end


@lru_cache(256)
def _dice_in(words: str, notation: Notation) -> tuple[Found, ...]:
    """Find the dice, and remember them, since stat blocks repeat their lines."""
    return tuple(find_dice(words, notation.dialect, notation.lang))


def _read(children: Sequence[Token]) -> Iterator[tuple[str, bool]]:
    """Yield what each child adds to the sentence, and whether it is text that a button may hold."""
    depth = 0
    for child, piece in zip(children, as_read(children), strict=True):
        if child.tag == "a":
            depth += child.nesting
            yield "", False
        elif depth and child.type == "text" and not re.search(r"[\d%]|[dD][fF]", child.content):
            yield child.content, False
        else:
            yield piece, child.type == "text" and piece == child.content


def _as_given(child: Token, notation: Notation, unread: list[Token]) -> list[Token]:
    """Make a button of code such as `` `d8`{dice="d8!"} ``, which shows one thing and rolls another."""
    if child.type != "code_inline" or "dice" not in child.meta:
        return [child]
    given = child.meta["dice"].strip()
    if (found := next(find_dice(given, notation.dialect, notation.lang), None)) and (found.start, found.end) == (
        0,
        len(given),
    ):
        return roll_of(child.content, found.attributes(child.content, notation.dialect))
    unread.append(child)
    return [child]
