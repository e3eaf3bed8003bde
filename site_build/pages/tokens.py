"""Making and walking tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from copy import copy

from markdown_it.token import Token

from site_build.model import Page

_NOT_PROSE = ("h1", "h2", "h3", "h4", "h5", "h6", "summary", "th")
_EMPHASIS = {"em", "strong", "s", "span"}
_SPAN_TAG = re.compile(r"</?span\b", re.IGNORECASE)
_HTML_TAG = re.compile(r"<(/?)(?:a|button|code|kbd|label|pre|samp|script|style|summary|textarea|h[1-6])[\s>]", re.I)
_OBJECT = "\ufffc"  # stands for a link, a picture or code: neither part of a word nor a space


def markup(html: str, **meta: object) -> Token:
    """HTML of our own making, written as it stands. An author's HTML is never this."""
    return Token("markup", "", 0, content=html, meta=meta)


def text(content: str) -> Token:
    return Token("text", "", 0, content=content)


def link(page: Page, anchor: str, *children: Token, css_class: str = "") -> list[Token]:
    """A link that needs no resolving."""
    opening = Token("link_open", "a", 1, attrs={"class": css_class} if css_class else {}, meta={"to": (page, anchor)})
    return [opening, *children, Token("link_close", "a", -1)]


def inline(*children: Token) -> Token:
    return Token("inline", "", 0, children=list(children))


def plain(tokens: Iterable[Token]) -> str:
    """The words, without their formatting."""
    return " ".join(" ".join(map(_words, tokens)).split())


def _words(token: Token) -> str:
    if token.type in ("text", "code_inline", "fence", "code_block"):
        return token.content
    return "".join(map(_words, token.children or ())) if not token.type.endswith("break") else " "


def with_lines(tokens: Iterable[Token]) -> Iterator[tuple[Token, int]]:
    """Each token, and each inline token's children, with the line of the file that it is on."""
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        yield token, line
        for child in token.children or ():
            yield child, line
            line += child.type in ("softbreak", "hardbreak")


def prose(tokens: Iterable[Token]) -> Iterator[Token]:
    """The inline tokens in which something tappable may be put: not headings, summaries or table heads."""
    barred = 0
    for token in tokens:
        barred += token.nesting if token.tag in _NOT_PROSE else 0
        if token.type == "inline" and not barred:
            yield token


def as_read(children: Sequence[Token]) -> Iterator[str]:
    """The text that each child adds to the sentence."""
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
    """Copies for another page. Their links still start from `source`, and search passes them over."""
    copies = list(map(copy, tokens))
    for token in copies:
        token.attrs = {name: value for name, value in token.attrs.items() if name != "id"}
        token.meta = {"source": source, **token.meta}
        token.map = None
        token.children = token.children and borrowed(token.children, source)
    return copies


def size_of(tokens: Iterable[Token]) -> int:
    """About what they cost to copy and write: one for each token, and for each 50 characters."""
    return sum(
        1
        + (size_of(token.children) if token.children else len(token.content) // 50)
        + len(str(token.attrs or "")) // 50
        for token in tokens
    )
