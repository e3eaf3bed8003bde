"""This module cuts a site's other pages down to their headings, once its embeds are expanded.

By then the books are declared, and each page holds its own copy of whatever it shows of another. The later steps take a
figure from another page's text in only two ways: a roll may lead to its roll tables, and a fight lists its creatures.
"""

from collections.abc import Collection
from pathlib import Path

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.creatures.setting import setting_of
from site_build.pages.notation import notation_of
from site_build.pages.tables.table import tables_in
from site_build.pages.tokens import with_children
from site_build.serving.last_build import source_of


def cut_down(site: Site, *, wanted: Collection[Path], near: Collection[Path]) -> None:
    """Cut down each page that can give no figure to those of the `wanted` files. The `near` files stay whole too."""
    shown = {page for page in site.pages.values() if source_of(page) in wanted}
    whole = shown | _with_creatures(site) | {page for page in site.pages.values() if source_of(page) in near}
    if any(_has_roll_table(page) or _has_button_for_table(page) for page in shown):
        whole.update(filter(_has_roll_table, site.pages.values()))
    for page in site.pages.values():
        if page not in whole:
            page.tokens = _headings(page.tokens)


def _with_creatures(site: Site) -> set[Page]:
    """Return the pages that may hold creatures. A book of house rules may have them on any page."""
    named = {page for book in site.settings.books for page in setting_of(site, book)[1]}
    return named | {
        page
        for page in site.pages.values()
        if page.book.amends or "statblock_open" in [token.type for token in page.tokens]
    }


def _has_roll_table(page: Page) -> bool:
    return any(shown.table.rolls for shown in tables_in(page, notation_of(page)))


def _has_button_for_table(page: Page) -> bool:
    return any("rolls" in token.meta for token in with_children(page.tokens))


def _headings(tokens: list[Token]) -> list[Token]:
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    return [token for start in starts for token in tokens[start : start + 3]]
