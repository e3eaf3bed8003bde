"""This module expands Obsidian's `![[Page]]`, `![[Page#Heading]]` and `![[Page#^block]]`.

Each stays as a link, and a copy of what it leads to follows its paragraph.
"""

from collections.abc import Iterator

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.allowance import REFUSAL, Allowance
from site_build.pages.linking.finder import Finder
from site_build.pages.linking.links import follow
from site_build.pages.tokens import borrowed, end_of, line_of, size_of

DEEPEST_EMBED = 4

_Place = tuple[Page, str]


def transclude(site: Site) -> None:
    """Expand the embeds of every page. All are copied before any page changes, so their order does not matter."""
    if pages := [page for page in site.pages.values() if any(map(_embeds, page.tokens))]:
        copier = _Copier(site)
        expanded = [list(copier.expanded(page, page.tokens, ((page, ""),))) for page in pages]
        for page, tokens in zip(pages, expanded, strict=True):
            page.tokens = tokens


def _embeds(token: Token) -> list[Token]:
    """Return the links in an inline token that were written as `![[…]]`."""
    has_any = token.type == "inline" and "![[" in token.content
    return [child for child in token.children or () if child.meta.get("is_embed")] if has_any else []


class _Copier:
    """A copier copies what embeds lead to, within the site's allowance for copies."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._finder = Finder(site)
        self._allowance = Allowance(site)
        self._parts: dict[_Place, list[Token]] = {}

    def expanded(self, page: Page, tokens: list[Token], trail: tuple[_Place, ...]) -> Iterator[Token]:
        """Yield the tokens, with a copy after each paragraph for each embed in it.

        In a heading or a table's cell, an embed stays a link. `trail` has the places that are being copied already.
        """
        for place, token in enumerate(tokens):
            yield token
            if token.type == "paragraph_close":
                for link in _embeds(tokens[place - 1]):
                    yield from self._copy(page, link, line_of(tokens[place - 1]), trail)

    def _copy(self, page: Page, link: Token, line: int, trail: tuple[_Place, ...]) -> list[Token]:
        """Return a quotation of what an embed leads to, or no tokens if it must stay only a link."""
        found = follow(self._finder, page, link)
        if not (found and found.is_whole and isinstance(found.target, Page)):
            return []
        place = (found.target, found.anchor)
        if why := self._refusal(place, trail):
            self._site.report(page, line, "embed", f"this embed is only a link: {why}", is_error=False)
            return []
        part = self._parts[place]
        copies = borrowed(self.expanded(found.target, part, (*trail, place)), found.target)
        for token in copies:
            if token.type in ("heading_open", "heading_close"):  # They are not this page's sections.
                token.type, token.tag = token.type.replace("heading", "paragraph"), "p"
                token.attrs = {"class": "ts-caption"} if token.nesting > 0 else {}
        box = Token("quoted_open", "blockquote", 1, attrs={"class": "ts-rule"}, meta={"source": found.target})
        return [box, *copies, Token("quoted_close", "blockquote", -1, meta={"source": found.target})]

    def _refusal(self, place: _Place, trail: tuple[_Place, ...]) -> str:
        """Return why a place cannot be copied. If it can be, put it in `_parts`, pay for it, and return nothing."""
        if place in trail:
            return "it holds itself"
        if len(trail) > DEEPEST_EMBED:
            return "embeds are nested too deeply"
        if not self._allowance.spend(0):
            return REFUSAL
        if place not in self._parts:
            self._parts[place] = _part(*place)
        # What is nested is copied again at each level.
        return "" if self._allowance.spend(len(trail) * (size_of(self._parts[place]) + 2)) else REFUSAL


def _part(page: Page, anchor: str) -> list[Token]:
    """Return the tokens that an anchor names: a block, a section without its heading, or a page without its title."""
    tokens = page.tokens
    if not anchor:
        return tokens[3:] if tokens[0].tag == "h1" else tokens
    start = next((place for place, token in enumerate(tokens) if token.attrs.get("id") == anchor), None)
    if start is None:
        return []
    if tokens[start].type != "heading_open":
        block = tokens[start : end_of(tokens, start)]
        return block[1:-1] if block[0].type == "list_item_open" else block
    depth = 0
    for end in range(start + 3, len(tokens)):
        is_next = tokens[end].type == "heading_open" and tokens[end].tag <= tokens[start].tag and not depth
        depth += tokens[end].nesting
        if is_next or depth < 0:
            return tokens[start + 3 : end]
    return tokens[start + 3 :]
