"""This module marks each link to a changed rule, since a card or a summary may quote the old figures beside it."""

from collections.abc import Collection
from contextlib import suppress
from urllib.parse import unquote

from markdown_it.token import Token

from site_build.model import Page, Section, Site
from site_build.pages.headings import heading_for
from site_build.pages.linking.finder import Finder
from site_build.pages.linking.links import follow
from site_build.pages.tokens import markup, prose, text


def mark_links(site: Site, changed: Collection[Section]) -> None:
    """Mark the links that a book's author wrote. Embeds have yet to add theirs."""
    finder = Finder(site)
    places = {(section.page, section.anchor) for section in changed}

    def target(page: Page, link: Token) -> object:
        with suppress(LookupError):  # A broken link is reported later.
            if (address := str(link.attrs.get("href", ""))).startswith("rule:"):
                section = heading_for(site, unquote(address[5:]))
                return section.page, section.anchor
            if address and (found := follow(finder, link.meta.get("source", page), link)):
                return found[:2]
        return None

    for page in (page for page in site.pages.values() if not (page.book.amends or page.generated)):
        for line in (line for line in prose(page.tokens) if "house" not in line.meta):
            children, is_changed = [], False
            for child in line.children or ():
                children.append(child)
                if child.type == "link_open":
                    is_changed = target(page, child) in places
                elif child.type == "link_close" and is_changed:
                    children += [
                        text(" "),
                        markup('<small class="ts-was">'),
                        text("(see house rule)"),
                        markup("</small>"),
                    ]
            line.children = children
