"""This module puts a book's pages in order. A folder is a section, opened by its own page or by a generated one.

A SUMMARY.md, or Jekyll's `parent`, can put a page under any other.
"""

import math
import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from markdown_it.token import Token

from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.pages.linking.finder import Finder, listed
from site_build.pages.linking.links import follow
from site_build.pages.parser import parse_generated
from site_build.pages.reading.books import add_page, opening_pages
from site_build.pages.reading.splitting import LONGEST_LONE_PAGE, LONGEST_PAGE, lone_page, split
from site_build.project.file_names import folded, stem_of, title_from
from site_build.project.settings import Book

LONGEST_MENU = 30
"""A section with more entries lists them on its index page, and the menu shows only the nearest."""
DEEPEST_SECTION = 30

_ORDER_SETTINGS = ("nav_order", "order", "weight", "sidebar_position")
_SUMMARIES = ("summary", "_sidebar")


def arrange(site: Site) -> None:
    """Put each book's pages into a tree, and note its root in `site.covers`."""
    finder = Finder(site)
    for book in site.settings.books:
        site.covers[book.id] = _arrange(site, book, finder)


def _arrange(site: Site, book: Book, finder: Finder) -> Page:
    """Give a book's pages their children in order, split the long ones, and return the page that opens the book."""
    pages = [page for page in site.pages.values() if page.book is book]
    cover, parents = _by_folder(site, book, pages)
    summarised = dict(_by_summary(pages, cover, finder))
    for page, parent in (*_by_front_matter(pages), *summarised.items()):
        if page is not cover and page not in _lineage(parent, parents):
            parents[page] = parent
    # A folder's generated page goes if all its pages have moved.
    for page in sorted(parents, key=lambda page: -len(_lineage(page, parents))):
        if page.children or not page.generated:
            parents[page].children.append(page)
        else:
            del site.pages[page.path]
    lone = lone_page(pages)
    places = {page: place for place, page in enumerate(summarised)}
    for page in (cover, *parents):
        linked = _linked(page, finder) if page.children else {}
        # An index that lists most of its section has put it in order.
        is_list = 2 * sum(child in linked for child in page.children) > len(page.children)
        page.children.sort(key=lambda child: _order(child, places or (linked if is_list else {})))
        _tell_apart(page.children)
        if book.is_plain:  # A project's `nav`, and its pages outside the books, name its pages as they are.
            split(site, page, LONGEST_LONE_PAGE if page is lone else LONGEST_PAGE)
        # A project's own pages are in its menu, and its author lists them where they should show.
        is_wanted = book.is_plain or len(page.children) > LONGEST_MENU or page.name in (c.name for c in page.children)
        if page.generated or (is_wanted and not all(child in linked for child in page.children)):
            _list_contents(page)
    for part in [page for page in site.pages.values() if page.book is book and page.children]:
        if part is not cover and part not in parents:
            _list_contents(part)
    return cover


def _list_contents(page: Page) -> None:
    """End a page with the list of its children, unless it has a `::: contents` line already."""
    if not any(token.type == "embed" and token.meta["kind"] == "contents" for token in page.tokens):
        page.tokens += parse_generated("::: contents")


def _by_folder(site: Site, book: Book, pages: list[Page]) -> tuple[Page, dict[Page, Page]]:
    """Return a book's opening page, and each other page's parent by its folder. A folder with no page gains one."""
    named = {page.name: page for page in pages}
    stems = {stem_of(name).casefold(): page for name, page in named.items()}
    top = site.tops[book.id].rstrip("/")
    heads = {folder: named[name] for folder, name in opening_pages(book, named, site.tops[book.id]).items()}
    parents: dict[Page, Page] = {}
    placed: set[str] = set()

    def head(folder: str) -> Page:
        """Return the page that opens a folder, and put it under the page of the folder above."""
        if folder not in heads:
            # It may be `spells.md` beside `spells/`, or Obsidian's folder note, `spells/spells.md`.
            own = [stems.get(stem.casefold()) for stem in (folder, f"{folder}/{posixpath.basename(folder)}")]
            free = [page for page in own if page and folder != top and page not in heads.values()]
            name = posixpath.join(folder.removeprefix(top).lstrip("/"), "index.md")
            heads[folder] = free[0] if free else add_page(site, book, name, [], generated=True)
        if folder != top and folder not in placed:
            placed.add(folder)
            parents[heads[folder]] = head(posixpath.dirname(folder))
        return heads[folder]

    cover = head(top)
    for page, section in [(page, head(posixpath.dirname(page.name))) for page in pages]:
        if page is not cover:
            parents.setdefault(page, section)
    return cover, parents


def _lineage(page: Page, parents: dict[Page, Page]) -> list[Page]:
    """Return a page, its parent, and so on up to the top. Raises BuildError if that is too deep."""
    lineage = [page]
    while lineage[-1] in parents:
        lineage.append(parents[lineage[-1]])
        if len(lineage) > DEEPEST_SECTION:
            raise BuildError(f"{page.book.folder / page.name}:1: sections can be {DEEPEST_SECTION} deep at most")
    return lineage


def _by_front_matter(pages: list[Page]) -> Iterator[tuple[Page, Page]]:
    """Yield each page that names a `parent`, with that parent.

    Jekyll names a parent by its title, and tells two apart by `grand_parent`.
    """
    titled: dict[tuple[str, ...], list[Page]] = defaultdict(list)
    for page in pages:
        titled[folded(page.title),].append(page)
        titled[folded(page.title), *map(folded, listed(page.meta.get("parent")))].append(page)
    for page in pages:
        wanted = [folded(title) for name in ("parent", "grand_parent") for title in listed(page.meta.get(name))[:1]]
        if "parent" in page.meta and (found := titled.get(tuple(wanted)) or titled.get(tuple(wanted[:1]))):
            yield page, next((each for each in found if each is not page), page)


def _by_summary(pages: list[Page], cover: Page, finder: Finder) -> Iterator[tuple[Page, Page]]:
    """Yield each page that the book's summary lists, in order, with its parent there.

    A summary is the nested list of pages that mdBook, GitBook and Docsify keep.
    """
    summaries = (page for page in pages if posixpath.basename(stem_of(page.name)).lower() in _SUMMARIES)
    for summary in sorted(summaries, key=lambda page: page.name.count("/"))[:1]:
        if 2 * (len(_linked(summary, finder)) + 2) <= len(pages):
            return  # It is a summary of the rules.
        trail = [cover, cover]
        seen = {cover}
        for token in summary.tokens:
            if token.type == "list_item_open":
                trail.append(trail[-1])
            elif token.type == "list_item_close":
                trail.pop()
            for link in (child for child in token.children or () if child.type == "link_open"):
                if (page := _page_of(finder, summary, link)) and page not in seen:
                    seen.add(page)
                    yield page, trail[-2]
                    trail[-1] = page if len(trail) > 2 else cover
        yield summary, cover


def _page_of(finder: Finder, source: Page, link: Token) -> Page | None:
    """Return the page of the same book that a link leads to, if any."""
    found = follow(finder, source, link) if "to" not in link.meta else None
    return found.target if found and isinstance(found.target, Page) and found.target.book is source.book else None


def _linked(page: Page, finder: Finder) -> dict[Page, int]:
    """Return the pages that this one links to, each with its place in the order of the links."""
    links = (child for token in page.tokens for child in token.children or () if child.type == "link_open")
    targets = dict.fromkeys(filter(None, (_page_of(finder, page, link) for link in links)))
    return {target: place for place, target in enumerate(targets)}


def _order(page: Page, places: dict[Page, int]) -> tuple[float, float, list[str | int]]:
    """Return a key that sorts a page by its front matter, then by `places`, then by its name with 9 before 10."""
    given = next((str(page.meta[name]) for name in _ORDER_SETTINGS if name in page.meta), "")
    parts = re.split(r"([0-9]+)", stem_of(page.name).casefold())
    natural = [int(part) if place % 2 else part for place, part in enumerate(parts)]
    return float(given) if re.fullmatch(r"-?\d+(?:\.\d+)?", given) else math.inf, places.get(page, math.inf), natural


def _tell_apart(pages: list[Page]) -> None:
    """Where neighbouring pages have the same title, give each the title of its file's name instead."""
    repeats = Counter(page.title for page in pages)
    for page in pages:
        if repeats[page.title] > 1:
            page.title = title_from(page.name) or page.title
