"""This module expands `::: contents` into a list of the pages under this one."""

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.tokens import inline, link, markup, text


def contents(site: Site, page: Page, id: str) -> list[Token]:
    tokens = [markup('<ul class="ts-contents">')]
    for child in page.children:
        tokens.append(inline(markup("<li>"), *link(child, "", text(child.title)), markup("</li>")))
        tokens[-1].meta["source"] = child
    return [*tokens, markup("</ul>")]
