"""This module renders Markdown that an answer may show on any page, as HTML whose links and dice are live."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from zlib import crc32

from markdown_it.token import Token

from calculators.data.cells import CITED, ROOT
from rules_core.names import slug
from site_build.model import Page, Section, Site
from site_build.pages.linking.links import Resolver
from site_build.pages.notation import Notation
from site_build.pages.rendering import rendered
from site_build.pages.rolls.in_text import mark_dice
from site_build.pages.tokens import borrowed


class _AnyPage(Page):
    """This stands for whichever page shows the answer, whose way to the root is not yet known."""

    @property
    def root(self) -> str:
        return ROOT


class Fragments:
    def __init__(self, site: Site) -> None:
        self._site = site

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver(self._site)

    def html(self, tokens: Sequence[Token], source: Page, notation: Notation, line: int = 0) -> str:
        """Render the tokens. Broken links are reported at `line`, if there is one, or else where a page shows them."""
        page = _AnyPage(source.book, source.name, source.path, "\0", borrowed(tokens, source))
        for token in page.tokens:
            token.children = token.children and list(_portable(token.children))
        for _, _, message in self._resolver.resolve_page(page):
            if line:
                self._site.report(source, line, "broken-link", message)
        for child in (child for token in page.tokens for child in token.children or ()):
            if child.type == "link_open" and (link := str(child.attrs.get("href"))).startswith("calculator:"):
                # No calculator has its page yet.
                id = f"{source.book.id}.link-{crc32(link.encode())}"
                self._site.links_in_answers[id] = link, source, line
                child.attrs["href"] = CITED + id
        mark_dice(page.tokens, notation)
        return rendered(page).strip()

    def cite(self, section: Section | None) -> str:
        """Return an id by which working can link to a heading, even if another heading has the same anchor."""
        if not section:
            return ""
        cited, heading = self._site.cited, (section.url, section.title)
        stem = id = f"{section.page.book.id}.{slug(section.anchor.encode('ascii', 'ignore').decode()) or 'rule'}"
        number = 1
        while cited.get(id, heading) != heading or any(each is not section for each in self._site.headings.get(id, ())):
            id = f"{stem}-{(number := number + 1)}"
        cited[id] = heading
        return id


def _portable(children: Sequence[Token]) -> Iterator[Token]:
    """Leave out what works only on its own page: the marks of footnotes, and links that fill a sheet."""
    is_filled = False
    for child in children:
        if child.type == "link_open":
            is_filled = str(child.attrs.get("href")).startswith("sheet:")
        if not (child.type.startswith("footnote") or (is_filled and child.type in ("link_open", "link_close"))):
            yield child
