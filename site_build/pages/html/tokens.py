"""This module turns a tree of clean HTML into the tokens that the same thing in Markdown would give."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from markdown_it.token import Token

from site_build.pages.html.cleaning import HEADINGS, VOID, Element, Node
from site_build.pages.secrets.marks import MARKED
from site_build.pages.syntax.tables.rows import may_pad
from site_build.pages.tables.keys import read_key
from site_build.pages.tokens import inline, paragraph, plain, text

# Sections would be taken for the theme's own; `center` and `tt` are obsolete.
_TAGS = {"b": "strong", "i": "em", "strike": "s", "del": "s", "tt": "code"} | dict.fromkeys(
    ("article", "aside", "center", "footer", "header", "section"), "div"
)
_TYPES = {"a": "link", "li": "list_item", "ul": "bullet_list", "ol": "ordered_list", "table": "html_table"}
_SPACES = re.compile(r"[ \t\n]+")


def as_blocks(nodes: Sequence[Node], line: int = 1, *, is_loose: bool = True) -> list[Token]:
    """Return the block tokens of these nodes. If `is_loose`, the words between blocks are put in paragraphs."""
    tokens: list[Token] = []
    for is_block, run in groupby(nodes, _is_block):
        if is_block:
            tokens += (
                token for node in run for token in (_block(node) if isinstance(node, Element) else _parsed(node))
            )
        elif (words := _words(list(run), line)).children:
            has_text = is_loose and any(
                child.content.strip() or child.type == "image" for child in words.children or ()
            )
            tokens += paragraph(words) if has_text else [words]
    return tokens


def as_inline(nodes: Sequence[Node]) -> list[Token]:
    """Return the tokens of these nodes as the children of an inline token."""
    tokens: list[Token] = []
    for node in nodes:
        if isinstance(node, str):
            tokens.append(text(_SPACES.sub(" ", node)))
        elif isinstance(node, list):
            tokens += node
        elif node.tag == "br":
            tokens.append(Token("hardbreak", "br", 0))
        elif node.tag == "img":
            image = _opening(node)
            image.type, image.children = "image", [text(node.attrs.get("alt", ""))]
            image.attrs.setdefault("src", "")
            tokens.append(image)
        elif node.tag in ("code", "tt") and all(isinstance(child, str) for child in node.children):
            tokens.append(Token("code_inline", "code", 0, content=_verbatim(node)))
        else:
            tokens += _around(node, as_inline(node.children), is_inline=True)
    return tokens


def _is_block(node: Node) -> bool:
    return isinstance(node, list) or (isinstance(node, Element) and node.has_blocks)


def _parsed(node: Node) -> list[Token]:
    """Return the tokens of a node that is known to be Markdown."""
    assert isinstance(node, list)
    return node


def _block(element: Element) -> list[Token]:
    """Return the tokens of an element that is a block or holds one."""
    if element.tag == "table" and (simple := _simple_table(element)):
        return simple
    if not any(map(_is_block, element.children)):
        if element.tag == "pre":
            return [Token("code_block", "code", 0, content=_verbatim(element))]
        if element.tag in HEADINGS or element.tag == "p":
            opening, *rest = tokens = _around(element, [_words(element.children, element.line)])
            kind = "paragraph" if element.tag == "p" else "heading"
            opening.type, rest[-1].type = f"{kind}_open", f"{kind}_close"
            if kind == "heading" and "anchor" in opening.meta:
                opening.meta["given"] = {"#": opening.meta.pop("anchor")}
            return tokens
    return _around(element, as_blocks(element.children, element.line, is_loose=False))


def _words(nodes: Sequence[Node], line: int) -> Token:
    """Return one inline token for these nodes, on the line of their first element or else on `line`."""
    line = next((node.line for node in nodes if isinstance(node, Element)), line)
    is_blank = all(isinstance(node, str) and not node.strip() for node in nodes)
    words = inline(*([] if is_blank else as_inline(nodes)))
    words.map = [line - 1, line]
    return words


def _verbatim(node: Node) -> str:
    """Return a node's text with its spaces as they were typed, and with a line end for each `<br>`."""
    if not isinstance(node, Element):
        return str(node)
    if node.tag == "br":
        return "\n"
    return "".join(map(_verbatim, node.children))


def _opening(element: Element) -> Token:
    """Return the token that opens an element, with our own classes in place of its classes and alignment."""
    attrs = dict(element.attrs)
    tag = "span" if element.tag == "a" and "href" not in attrs else _TAGS.get(element.tag, element.tag)
    token = Token(f"{_TYPES.get(tag, f'html_{tag}')}_open", tag, 0 if tag in VOID else 1)
    named, anchor = attrs.pop("name", ""), attrs.pop("id", "")
    if anchor or named:
        token.meta["anchor"] = anchor or named
    classes = attrs.pop("class", "").split()
    align = "center" if element.tag == "center" else attrs.pop("align", "").lower()
    token.attrs = {**attrs}
    if MARKED in classes:
        token.attrs["class"] = MARKED
    elif align in ("center", "right"):
        token.attrs["class"] = f"ts-{align}"
    elif classes:
        token.attrs["class"] = "ts-box"
    return token


def _around(element: Element, inner: list[Token], *, is_inline: bool = False) -> list[Token]:
    """Return the `inner` tokens between those that open and close an element."""
    opening = _opening(element)
    if not is_inline:
        opening.map = [element.line - 1, element.line]
    if element.tag in VOID:
        return [opening]
    return [opening, *inner, Token(opening.type.replace("_open", "_close"), opening.tag, -1)]


def _simple_table(table: Element) -> list[Token] | None:
    """Return Markdown's tokens for a table, or None if Markdown could not hold it.

    A title across the top becomes a caption.
    """
    rows = list(_within(table, "tr"))
    titles = list(_within(table, "caption"))
    grid = [list(_within(row, "td", "th")) for row in rows]
    if len(grid) > 1 and len(grid[0]) == 1 and "colspan" in grid[0][0].attrs:
        titles.append(grid.pop(0)[0])
        del rows[0]
    width = max(map(len, grid), default=0)
    cells = [cell for row in grid for cell in row]
    is_merged = any(cell.attrs.get(span, "1") != "1" for cell in cells for span in ("colspan", "rowspan"))
    has_markdown = any(
        isinstance(child, list)
        for each in (table, *_within(table, "thead", "tbody", "tfoot"), *rows)
        for child in each.children
    )
    if not width or is_merged or has_markdown or not may_pad(width, list(map(len, grid))):
        return None
    if not all(map(_is_one_line, (*cells, *titles))):
        return None
    if not _has_header(table, grid):
        grid.insert(0, [])  # A blank header does not show.
        rows.insert(0, rows[0])
    tokens = [token for title in titles for token in paragraph(_cell(title))]
    for caption in tokens[::3]:
        caption.attrs["class"] = "ts-caption"
    body: list[Token] = []
    for place, (row, cells) in enumerate(zip(rows, grid, strict=True)):
        filled = [*cells, *[Element("td", line=row.line)] * (width - len(cells))]
        inner = [token for cell in filled for token in _named("td" if place else "th", cell, [_cell(cell)])]
        made = _named("tr", row, inner)
        body += (
            made
            if place
            else [*_named("thead", Element("thead", line=row.line), made), Token("tbody_open", "tbody", 1)]
        )
    return [*tokens, *_named("table", table, [*body, Token("tbody_close", "tbody", -1)])]


def _has_header(table: Element, grid: list[list[Element]]) -> bool:
    """Say whether the first row is a header: it is marked as one, is all in bold, or labels a die's results."""
    if any(isinstance(child, Element) and child.tag == "thead" for child in table.children):
        return True
    words = [(cell, _cell(cell)) for cell in grid[0]]
    if all(cell.tag == "th" or not plain([each]) for cell, each in words) and any(cell.tag == "th" for cell in grid[0]):
        return True
    first, *keys = (bool(row and read_key(plain([_cell(row[0])]))) for row in grid[:3])
    is_bold = all(each.children and each.children[0].tag == each.children[-1].tag == "strong" for _, each in words)
    return not first and bool(keys) and (is_bold or all(keys))


def _named(tag: str, element: Element, inner: list[Token]) -> list[Token]:
    """Return the `inner` tokens within an element, which is renamed as Markdown's own part of a table with this tag."""
    tokens = _around(element, inner)
    tokens[0].type, tokens[-1].type = f"{tag}_open", f"{tag}_close"
    tokens[0].tag = tokens[-1].tag = tag
    tokens[0].attrs.pop("colspan", None)
    return tokens


def _within(element: Element, *tags: str) -> Iterator[Element]:
    """Yield an element's children that have these tags, looking through a table's head, body and foot."""
    for child in element.children:
        if isinstance(child, Element) and child.tag in tags:
            yield child
        elif isinstance(child, Element) and child.tag in ("thead", "tbody", "tfoot"):
            yield from _within(child, *tags)


def _is_one_line(node: Node) -> bool:
    """Say whether a node fits in an inline token: it holds no table, and any Markdown in it is only paragraphs."""
    if isinstance(node, Element):
        return node.tag != "table" and all(map(_is_one_line, node.children))
    return isinstance(node, str) or all(token.type == "inline" or token.tag == "p" for token in node)


def _cell(cell: Element) -> Token:
    """Return a cell's content as one inline token. A lone paragraph in it loses its tags."""
    words = _words(cell.children, cell.line)
    words.children = [
        each for child in words.children or () for each in (child.children or () if child.type == "inline" else [child])
    ]
    if sum(child.tag == "p" for child in words.children) == 2:
        words.children = [child for child in words.children if child.tag != "p"]
    return words
