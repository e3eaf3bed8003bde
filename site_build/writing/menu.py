"""This module draws the menu beside a page.

The menu is bounded, since one that listed every page on every page would grow with the square of a book.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from site_build.pages.reading.contents import LONGEST_MENU

_NEIGHBOURS = 4
_NOT_FROM_ROOT = re.compile(r"[a-zA-Z][\w+.-]*:|[/#]")
"""A project's `nav` may link to another site, or by an absolute path."""


class Item(NamedTuple):
    """An item is one line of the menu, with the lines that are shown under it."""

    title: str
    """The title is HTML."""
    url: str
    is_current: bool = False
    children: Sequence["Item"] = ()
    book: str = ""


class Menu:
    """A menu is made from MkDocs' items, each of which has a `title`, a `parent`, and `children` or a `url`."""

    def __init__(self, items: Sequence[Any], books: dict[str, str]) -> None:
        """`books` gives each book's id by the address of its first page."""
        self._items = items
        self._books = books
        self._places: dict[int, int] = {}
        self._closed: dict[int, Item] = {}
        self._number(items)

    def _number(self, items: Sequence[Any]) -> None:
        for place, item in enumerate(items):
            self._places[id(item)] = place
            self._number(item.children or ())

    def around(self, page: Any) -> list[Item]:
        """Return the top level of the menu, with each section on the way to the page opened."""
        trail = [*reversed(page.ancestors), page] if page and id(page) in self._places else []
        return self._level(self._items, trail)

    def html(self, page: Any, base_url: str) -> str:
        """Return the menu for a page, whose own entry lists its headings. `base_url` leads from it to the root."""
        root = base_url.removesuffix("/") + "/"

        def href(url: str) -> str:
            return url if _NOT_FROM_ROOT.match(url) else root + url

        def listed(items: Sequence[Item]) -> str:
            return f"<ul>{''.join(map(entry, items))}</ul>" if items else ""

        def entry(item: Item) -> str:
            book = f' data-book="{item.book}"' if item.book else ""
            if not item.is_current:
                return f'<li{book}><a href="{href(item.url)}">{item.title}</a>{listed(item.children)}</li>\n'
            headings = next((title.children for title in page.toc), ())
            links = "".join(f'<li><a href="{each.url}">{each.title}</a></li>' for each in headings)
            under = listed(item.children)
            if links:
                under = f'<ul class="ts-on-page">{links}</ul>{under}'
            return f'<li{book}><a href="{href(item.url)}" aria-current="page">{item.title}</a>{under}</li>\n'

        return listed(self.around(page))

    def _level(self, items: Sequence[Any], trail: Sequence[Any], skipped: int = 0) -> list[Item]:
        """List these items but the first `skipped`. A long list shows only those around the start of the `trail`."""
        shown = range(skipped, len(items))
        if skipped and len(shown) > LONGEST_MENU:
            first = max(self._places[id(trail[0])] - _NEIGHBOURS, skipped)
            shown = range(first, min(first + 2 * _NEIGHBOURS + 1, len(items)))
        level = [self._item(items[place], trail[1:] if trail and items[place] is trail[0] else None) for place in shown]
        if len(level) < len(items) - skipped:
            level.append(Item(f"All {len(items) - skipped:,}…", items[0].url))
        return level

    def _item(self, item: Any, trail: Sequence[Any] | None) -> Item:
        """`trail` leads from under this item to the open page, and is None if that page is not in this item."""
        if trail is None and id(item) in self._closed:
            return self._closed[id(item)]
        first = item
        while first.children:
            first = first.children[0]
        url = getattr(first, "url", "")
        # A section stands for its opening page when they share a title.
        has_cover = bool(item.children) and item.children[0] is first and first.title == item.title
        is_current = trail is not None and (not trail or (has_cover and trail[0] is first))
        children = self._level(item.children, trail, 1 if has_cover else 0) if trail else []
        made = Item(item.title, url, is_current, children, self._books.get(url, "") if item.parent is None else "")
        return self._closed.setdefault(id(item), made) if trail is None else made
