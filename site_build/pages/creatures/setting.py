"""This module gathers a book's `creatures` setting, from mkdocs.yml and front matter, and finds the pages it names."""

import posixpath
from collections.abc import Iterator
from fnmatch import fnmatchcase

from rules_core import InputError
from site_build.faults import Fault, nearest
from site_build.model import Page, Site
from site_build.project.creatures import Creatures, is_setting, read_creatures
from site_build.project.settings import Book


def setting_of(site: Site, book: Book) -> tuple[Creatures | None, set[Page]]:
    """Return the book's first setting, if it has any, and the pages that all of them name."""
    first, pages = book.creatures, set()
    if first:
        pages = _pages(site, site.covers[book.id], first, str(site.settings.file))
    for page in (page for page in site.pages_of(book) if is_setting(page.meta.get("creatures"))):
        try:
            given = read_creatures(page.meta["creatures"])
        except InputError as error:
            site.report(page, 1, "front-matter", f"`creatures`: {error}")
            continue
        first = first or given
        if "counters" in page.meta["creatures"] and given.counters != first.counters:
            site.report(page, 1, "creature", f"a book has one list of counters, and it is {', '.join(first.counters)}")
        pages |= _pages(site, page, given, str(book.folder / page.name))
    return first, pages


def _pages(site: Site, home: Page, given: Creatures, file: str) -> set[Page]:
    """Return the pages that a setting names. If it names none, they are its `home` and all the pages under that."""
    found = set() if given.pages else set(_under(home))
    every = [page for page in site.pages_of(home.book) if not page.generated]
    for written in given.pages:
        wanted = posixpath.normpath(written.replace("\\", "/")).strip("/").casefold()
        matching = {page for page in every if _is_named(page.name.casefold(), wanted)}
        if not matching:
            message = f"`creatures` names {written}, which is no page or folder of this book."
            message += nearest(written, (page.name for page in every))
            site.faults.append(Fault(file, 1, "creature", message, not home.book.is_plain))
        found |= matching
    return {page for page in found if not page.generated}


def _is_named(name: str, wanted: str) -> bool:
    is_inside = wanted == "." or name.startswith(f"{wanted}/")
    return is_inside or wanted in (name, posixpath.splitext(name)[0]) or fnmatchcase(name, wanted)


def _under(page: Page) -> Iterator[Page]:
    yield page
    for child in page.children:
        yield from _under(child)
