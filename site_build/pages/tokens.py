"""This module makes, walks and copies markdown-it's tokens, in which every step of the build sees a page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from markdown_it.token import Token

from site_build.model import Page

_NOT_PROSE = ("h1", "h2", "h3", "h4", "h5", "h6", "summary", "th")
_EMPHASIS = {"em", "strong", "s", "span"}
_SPAN_TAG = re.compile(r"</?span\b", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(/?)(?:a|button|code|kbd|label|pre|samp|script|style|summary|textarea|h[1-6])[\s>]", re.I)
_OBJECT = "\ufffc"
"""This stands in a sentence for a link, a picture or code. It is neither part of a word nor a space."""


def markup(html: str, **meta: object) -> Token:
    """Return a token for HTML of our own making, which is written as it stands. An author's HTML is never one."""
    return Token("markup", "", 0, content=html, meta=meta)


def text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def link(page: Page, anchor: str, *children: Token, css_class: str = "") -> list[Token]:
    """Return the tokens of a link round `children`. It already knows its page and anchor, so it needs no resolving."""
    opening = Token("link_open", "a", 1, attrs={"class": css_class} if css_class else {}, meta={"to": (page, anchor)})
    return [opening, *children, Token("link_close", "a", -1)]


def inline(*children: Token) -> Token:
    return Token("inline", "", 0, children=list(children))


def unparsed(content: str, at: Token) -> Token:
    """Return an inline token whose Markdown is yet to be parsed, on the lines of `at`.

    It is for a rule that runs before inline parsing.
    """
    return Token("inline", "", 0, content=content, map=at.map, children=[])


def paragraph(words: Token) -> list[Token]:
    """Return the three tokens of a paragraph that holds this inline token."""
    opening = Token("paragraph_open", "p", 1, map=words.map, block=True)
    return [opening, words, Token("paragraph_close", "p", -1, block=True)]


def plain(tokens: Iterable[Token]) -> str:
    """Return the tokens' words without their formatting, and with single spaces between them."""
    return " ".join(" ".join(map(_words, tokens)).split())


def _words(token: Token) -> str:
    if token.type in ("text", "code_inline", "fence", "code_block"):
        return token.content
    if token.children:
        return "".join(map(_words, token.children))
    return " " if token.type.endswith("break") else ""


def line_of(token: Token) -> int:
    """Return the line on which a token starts, counted from 1. A token that has no lines is on line 1."""
    return token.map[0] + 1 if token.map else 1


def end_of(tokens: list[Token], start: int) -> int:
    """Return the place just after the block that opens at `start`."""
    depth = 0
    for place in range(start, len(tokens)):
        depth += tokens[place].nesting
        if depth <= 0:
            return place + 1
    return len(tokens)


def start_of(tokens: list[Token], last: int) -> int:
    """Return the place of the token that opens the block which closes at `last`."""
    depth = 0
    for place in range(last, 0, -1):
        depth += tokens[place].nesting
        if depth >= 0:
            return place
    return 0


def with_lines(tokens: Iterable[Token]) -> Iterator[tuple[Token, int]]:
    """Yield each token, and each inline token's children, with the line of the file that it is on."""
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        yield token, line
        for child in token.children or ():
            yield child, line
            if child.type in ("softbreak", "hardbreak"):
                line += 1


def with_children(tokens: Iterable[Token]) -> list[Token]:
    """Return each token, followed by its children. This is quicker than `with_lines`, where no line is needed."""
    every = []
    for token in tokens:
        every.append(token)
        if token.children:
            every += token.children
    return every


def prose(tokens: Iterable[Token]) -> Iterator[Token]:
    """Yield the inline tokens in which something tappable may be put: all but headings, summaries and table heads."""
    barred = 0
    for token in tokens:
        if token.tag in _NOT_PROSE:
            barred += token.nesting
        if token.type == "inline" and not barred:
            yield token


def as_read(children: Sequence[Token]) -> Iterator[str]:
    """Yield the text that each child of an inline token adds to its sentence.

    Emphasis adds nothing, and a line break adds a line end. Links, rolls, pictures and code add `_OBJECT`.
    """
    hidden = 0
    for child in children:
        if child.tag in ("a", "ts-roll"):
            hidden += child.nesting
        elif child.type == "html_inline" and (tag := _HTML_TAG.match(child.content)):
            hidden = max(0, hidden + (-1 if tag[1] else 1))
        if child.type == "text" and not hidden:
            yield child.content
        elif child.tag in _EMPHASIS or (child.type == "html_inline" and _SPAN_TAG.match(child.content)):
            yield ""
        else:
            yield "\n" if child.type.endswith("break") else _OBJECT


def borrowed(tokens: Iterable[Token], source: Page) -> list[Token]:
    """Return copies of tokens to show on another page. Their links still start from `source`, and search skips them."""
    copies = list(map(copy, tokens))
    for token in copies:
        token.attrs = {name: value for name, value in token.attrs.items() if name != "id"}
        token.meta = {"source": source, **token.meta}
        token.map = None
        token.children = token.children and borrowed(token.children, source)
    return copies


def size_of(tokens: Iterable[Token]) -> int:
    """Return roughly what tokens cost to copy and write: one for each token, and one for each 50 characters."""
    return sum(
        1
        + (size_of(token.children) if token.children else len(token.content) // 50)
        + len(str(token.attrs or "")) // 50
        for token in tokens
    )
