"""Put a book's pages in order. A folder is a section, opened by its index page, which is made if it has none."""

import posixpath
import re

from site_build.model import Page, Site
from site_build.pages.parser import parse_generated
from site_build.pages.reading import add_page
from site_build.settings import Book

LONGEST_MENU = 30
"""A section with more entries lists them on its index page, and the menu shows only the nearest."""


def arrange(site: Site) -> None:
    for book in site.settings.books:
        site.covers[book.id] = _arrange(site, book)


def _arrange(site: Site, book: Book) -> Page:
    folders: dict[str, Page] = {}

    def section(folder: str) -> Page:
        if folder not in folders:
            name = posixpath.join(folder, "index.md")
            folders[folder] = site.pages.get(book.prefix + name) or add_page(site, book, name, [], generated=True)
            if folder:
                section(posixpath.dirname(folder)).children.append(folders[folder])
        return folders[folder]

    for page in [page for page in site.pages.values() if page.book is book]:
        index = section(posixpath.dirname(page.name))
        if index is not page:
            index.children.append(page)
    top = section("")
    for index in folders.values():
        index.children.sort(key=_order)
        if index.generated or len(index.children) > LONGEST_MENU:
            index.tokens += parse_generated("::: contents")
    return top


def _order(page: Page) -> tuple[float, list[str | int]]:
    given = page.meta.get("nav_order")
    natural = [int(part) if place % 2 else part for place, part in enumerate(re.split(r"([0-9]+)", page.name.lower()))]
    return given if isinstance(given, int | float) else float("inf"), natural
