"""This module closes the gaps that cutting leaves in a page's tokens, so that players do not see where a secret was.

A link, a paragraph, an item, a row or a column that held nothing else goes too. An item of a numbered list stays,
blank, so that the others keep the numbers that the GM has for them.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.pages.secrets.marks import GAP, SEPARATOR
from site_build.pages.tokens import end_of, inline

_SPACE_BEFORE_GAP = re.compile(rf"(?<! ) +{GAP}+(?=[ .,;:!?)])")


def separators_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("raw_html", "separators", _keep_separators)


def _keep_separators(state: StateCore) -> None:
    """Turn each separator into a `gap` token. It is an HTML comment, which cleaning would drop without a trace."""
    if SEPARATOR in state.src:
        for token in state.tokens:
            if token.type == "html_block" and token.content.strip() == SEPARATOR:
                token.type = "gap"


def without_gaps(tokens: list[Token]) -> list[Token]:
    """Return a page's tokens without the marks of what was cut, and without the elements that held nothing else."""
    return _kept(_with_gap_tokens(tokens))


def _with_gap_tokens(tokens: list[Token]) -> list[Token]:
    """Put a token of the type `gap` in place of each element that is left with nothing to show."""
    elements: list[list[Token]] = [[]]
    for token in tokens:
        for name, value in token.attrs.items():
            token.attrs[name] = closed(value) if isinstance(value, str) else value
        if token.nesting > 0:
            elements.append([token])
        elif token.nesting < 0 and len(elements) > 1:
            opening, *inner = elements.pop()
            is_numbered = len(elements) > 1 and elements[-1][0].tag == "ol"
            elements[-1] += _element(opening, inner, token, is_numbered=is_numbered)
        else:
            elements[-1] += _leaf(token)
    return [token for element in elements for token in element]


def _leaf(token: Token) -> list[Token]:
    """Return a token that opens no element, with the marks taken out of its text, or a gap if it held nothing else."""
    has_gap = GAP in token.content or (SEPARATOR in token.content and token.type.startswith("html_"))
    if has_gap:
        token.content = closed(token.content)
    if token.children:
        children = _with_gap_tokens(token.children)
        token.children = _kept(children)
        return [_gap()] if token.type == "inline" and _is_emptied(children) else [token]
    if has_gap and not token.content.strip():
        return [_gap(), token] if token.type == "text" and token.content else [_gap()]
    return [token]


def _element(opening: Token, inner: list[Token], closing: Token, *, is_numbered: bool) -> list[Token]:
    """Return an element's tokens without its gaps, or one gap if it held nothing else.

    A cell or a numbered item keeps its gap, for its table or its list to decide on.
    """
    if opening.tag in ("td", "th") or (opening.tag == "li" and is_numbered):
        return [opening, *([_gap()] if _is_emptied(inner) else _kept(inner)), closing]
    if opening.tag in ("tr", "thead", "tbody", "tfoot"):
        return [opening, *inner, closing]
    if _is_emptied([token for token in inner if token.tag not in ("li", "tr", "td", "th", "thead", "tbody")]):
        return [_gap()]
    if opening.tag != "table":
        return [opening, *_kept(inner), closing]
    kept = list(_table(inner))
    opening.meta["has_secret_rows"] = len(list(_rows(kept))) < len(list(_rows(inner)))
    return [opening, *kept, closing]


def _table(tokens: list[Token]) -> Iterator[Token]:
    """Yield the table without its emptied rows and columns. A row that a merged cell reaches into must stay."""
    rows = {row: list(_elements(tokens, row[0] + 1, row[1] - 1)) for row in _rows(tokens)}
    spans = {name for token in tokens for name in ("rowspan", "colspan") if name in token.attrs}

    def is_emptied(cells: list[tuple[int, int]]) -> bool:
        return _is_emptied([token for start, end in cells for token in tokens[start + 1 : end - 1]])

    gone = [row for row in list(rows)[1:] if "rowspan" not in spans and is_emptied(rows[row])]
    dropped = set(gone)
    left = [cells for row, cells in rows.items() if row not in dropped]
    if not spans and len(set(map(len, left))) == 1:
        gone += (cell for column in zip(*left, strict=True) if is_emptied(list(column)) for cell in column)
    places = {place for start, end in gone for place in range(start, end)}
    for place, token in enumerate(tokens):
        if place not in places and token.type != "gap":
            yield token
        elif place not in places and tokens[place - 1].tag in ("td", "th") and tokens[place - 1].nesting > 0:
            yield inline()


def _rows(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    """Yield where each row starts and ends among the tokens inside a table."""
    for start, end in _elements(tokens, 0, len(tokens)):
        parts = _elements(tokens, start + 1, end - 1) if tokens[start].tag != "tr" else [(start, end)]
        yield from (part for part in parts if tokens[part[0]].tag == "tr")


def _elements(tokens: list[Token], start: int, stop: int) -> Iterator[tuple[int, int]]:
    """Yield where each of the outermost elements in this stretch starts and ends."""
    while start < stop:
        end = end_of(tokens, start)
        if end > start + 1:
            yield start, end
        start = end


def _is_emptied(tokens: list[Token]) -> bool:
    """Say whether something was cut from among these tokens, and nothing is left of them to show."""
    return any(token.type == "gap" for token in tokens) and all(map(_is_blank, tokens))


def _is_blank(token: Token) -> bool:
    if token.type == "inline":
        return all(map(_is_blank, token.children or ()))
    return token.type in ("gap", "softbreak", "hardbreak") or (token.type == "text" and not token.content.strip())


def _kept(tokens: list[Token]) -> list[Token]:
    """Drop the gaps, the line end of any line that was only a gap, and the `::: amend` of any table that was."""
    kept: list[Token] = []
    follows_gap = False
    for token in tokens:
        is_spare = follows_gap and token.type.endswith("break") and (not kept or kept[-1].type.endswith("break"))
        follows_gap = token.type == "gap"
        if follows_gap and kept and kept[-1].type == "embed" and kept[-1].meta["kind"] == "amend":
            kept.pop()
        if not (follows_gap or is_spare):
            kept.append(token)
    return kept


def closed(words: str) -> str:
    """Return the text without the marks that stand for what was cut."""
    return _SPACE_BEFORE_GAP.sub("", words).replace(GAP, "").replace(SEPARATOR, "")


def _gap() -> Token:
    return Token("gap", "", 0)
