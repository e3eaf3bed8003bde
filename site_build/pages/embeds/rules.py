"""This module expands `::: rule` into a copy of the text under a heading."""

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.headings import heading_for
from site_build.pages.tokens import borrowed, inline, link, markup, text


def rule(site: Site, page: Page, id: str) -> list[Token]:
    section = heading_for(site, id)
    words = borrowed((token for token in section.tokens if token.type != "embed"), section.page)
    source = inline(markup("<p>"), *link(section.page, section.anchor, text(section.title)), markup("</p>"))
    return [markup('<blockquote class="ts-rule">'), *borrowed([source], section.page), *words, markup("</blockquote>")]
