"""This module turns a stranger's HTML into a tree of harmless elements.

The library nh3 is the guard. The pass before it only reports what will be lost, and rescues what it can.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

import nh3
from markdown_it.token import Token
from markdown_it.utils import EnvType

from site_build.pages.html.parts import Part, Parts
from site_build.pages.secrets.marks import MARKED
from site_build.pages.syntax.faults import TooDeepError, complain

DEEPEST_HTML = 150

HEADINGS = {f"h{level}" for level in range(1, 7)}
BLOCKS = HEADINGS | {
    *("article", "aside", "blockquote", "center", "dd", "details", "div", "dl", "dt", "figcaption", "figure"),
    *("footer", "header", "hr", "li", "ol", "p", "pre", "section", "summary", "ul"),
    *("caption", "table", "tbody", "td", "tfoot", "th", "thead", "tr"),
}
VOID = {"br", "hr", "img", "wbr"}
KEPT = (BLOCKS | VOID) | {
    *("a", "abbr", "b", "cite", "code", "del", "dfn", "em", "i", "ins", "kbd", "mark", "q", "rp", "rt", "ruby"),
    *("s", "samp", "small", "span", "strike", "strong", "sub", "sup", "tt", "u", "var"),
}
_HOMEBREWERY_BOXES = ("descriptive", "note", "monster")
_LOOKS_ONLY = {"big", "body", "col", "colgroup", "font", "head", "html", "main", "nav", "nobr", "picture", "time"}
_PLAYERS = {"audio", "embed", "iframe", "object", "source", "video"}
_ACTIVE = {"base", "button", "form", "input", "link", "meta", "option", "select", "textarea"}
KNOWN = KEPT | _LOOKS_ONLY | _PLAYERS | _ACTIVE | {"template"}
_CLEANER = nh3.Cleaner(
    tags=KEPT,
    attributes={
        "*": {"id", "title", "align", "lang", "dir", "data-line"},
        "a": {"href", "name"},
        "img": {"src", "alt", "width", "height"},
        "td": {"colspan", "rowspan"},
        "th": {"colspan", "rowspan"},
        "ol": {"start"},
        "details": {"open"},
    },
    url_schemes={"http", "https", "mailto", "tel", "ftp", "data"},  # Resolving links keeps `data:` only for pictures.
    allowed_classes={tag: {MARKED} for tag in KEPT} | {"div": {MARKED, *_HOMEBREWERY_BOXES}},
    strip_comments=False,
    link_rel=None,
)
_SCRIPTED = re.compile(r"(?:java|vb)script:", re.IGNORECASE)


@dataclass
class Element:
    """An element of clean HTML has its tag, its attributes, the line that it starts on, and what it holds."""

    tag: str
    attrs: dict[str, str] = field(default_factory=dict)
    line: int = 1
    children: list["Node"] = field(default_factory=list)
    has_blocks: bool = False
    """This says whether it is a block, or holds a block or any Markdown."""


Node = Element | str | list[Token]
"""A node is an element, a text, or a list of the tokens of Markdown that is already parsed."""


def cleaned(pieces: Sequence[tuple[str, int] | list[Token]], env: EnvType) -> list[Node] | None:
    """Return the clean tree of these pieces, or None if faulty HTML would swallow some of the Markdown.

    Each piece is either HTML with its line, or the tokens of Markdown.
    """
    sources = [piece for piece in pieces if isinstance(piece, tuple)]
    if not sources:
        return [piece for piece in pieces if isinstance(piece, list)]
    read = [Parts(*piece).parts if isinstance(piece, tuple) else None for piece in pieces]
    screen = _Screen(env, {part.name for parts in read for part in parts or () if part.kind == "end"})
    joined = "".join("<!---->" if parts is None else "".join(map(screen.passed, parts)) for parts in read)
    tree = _Tree([piece for piece in reversed(pieces) if isinstance(piece, list)], sources[0][1])
    tree.feed(_CLEANER.clean(joined))
    tree.close()
    return None if tree.markdown else tree.opened[0].children


@dataclass
class _Screen:
    """A screen prepares HTML for nh3, and reports what is lost. `closed` names the elements that have an end tag."""

    env: EnvType
    closed: set[str]
    depth: int = 0

    def passed(self, part: Part) -> str:
        """Return the HTML that nh3 is given for this part."""
        if part.kind == "code":
            return self._left_out(part, f"<{part.name}> is left out")
        if part.kind == "unfinished":
            complain(
                self.env, part.line, "html", f"{part.source.split()[0][:20]} is never closed, so it is shown as text"
            )
        if part.kind in ("text", "unfinished"):
            return escape(part.source)
        return self._kept(part) if part.name in KEPT else self._other(part)

    def _kept(self, part: Part) -> str:
        """Return the tag of an element that is allowed, with its line in `data-line`. Raises TooDeepError."""
        name = part.name
        for attribute, value in part.attrs:
            if re.fullmatch("on[a-z]{3,}", attribute) or _SCRIPTED.search(value or ""):
                self._left_out(part, f"the script in `{attribute}` is left out")
        if name in BLOCKS - VOID - {"p", "li", "dd", "dt", "tr", "td", "th", "tbody", "thead"}:
            self.depth = max(0, self.depth + {"start": 1, "end": -1}.get(part.kind, 0))
        if self.depth > DEEPEST_HTML:  # This is checked before nh3, whose time grows with the depth squared.
            raise TooDeepError(part.line)
        if part.kind == "end":
            return part.source
        attrs = "".join(f' {key}="{escape(value or "")}"' for key, value in part.attrs if key.isalpha())
        # People write <a name="x"/> and <div/>, which HTML would leave open.
        closer = f"</{name}>" if part.kind == "whole" and name not in VOID else ""
        return f'<{name} data-line="{part.line}"{attrs}>{closer}'

    def _other(self, part: Part) -> str:
        """Return what stands for any other tag: a link for a player, text if it is no real element, or else nothing."""
        name, attrs = part.name, dict(part.attrs)
        if name in _PLAYERS and (address := escape(attrs.get("src") or attrs.get("data") or "")):
            self._left_out(part, f"<{name}> is shown as a link")
            return f'<a data-line="{part.line}" href="{address}">{address}</a>'
        is_element = name in _LOOKS_ONLY | _PLAYERS | _ACTIVE or name in self.closed
        if not is_element or name in ("script", "style"):
            return escape(part.source)  # It is prose, such as “<name> takes 1d6 damage”.
        if part.kind != "end" and name not in _LOOKS_ONLY | _PLAYERS:
            self._left_out(part, f"<{name}> is left out, but not its text")
        return ""

    def _left_out(self, part: Part, message: str) -> str:
        """Report that a part is left out, and return the empty text that takes its place."""
        complain(self.env, part.line, "left-out", message)
        return ""


class _Tree(HTMLParser):
    """This builds the tree from nh3's output, in which every element is closed.

    Each comment stands for a stretch of `markdown`, which lists them with the last first.
    """

    def __init__(self, markdown: list[list[Token]], line: int) -> None:
        super().__init__()
        self.markdown = markdown
        self.opened = [Element("", line=line)]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        line = given.pop("data-line", "")
        element = Element(tag, given, int(line) if line.isdecimal() else self.opened[-1].line, has_blocks=tag in BLOCKS)
        self.opened[-1].children.append(element)
        self.opened.append(element)
        if len(self.opened) > DEEPEST_HTML:
            raise TooDeepError(element.line)
        if tag in VOID:
            self.handle_endtag(tag)

    def handle_endtag(self, tag: str) -> None:
        if self.opened[-1].tag == tag:
            self.opened[-2].has_blocks |= self.opened[-1].has_blocks
            self.opened.pop()

    def handle_data(self, data: str) -> None:
        self.opened[-1].children.append(data)

    def handle_comment(self, data: str) -> None:
        if self.markdown:
            self.opened[-1].children.append(self.markdown.pop())
            self.opened[-1].has_blocks = True
