"""This module finds the page or file that a link means, however its author's tool spelled it.

A path is tried from the linking file, then from that file's own address, then from the book's root; with or without
its suffix, and in either letter case. Failing those, it is matched by its ending: a wiki link in any book, and another
in its own.
"""

import posixpath
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from site_build.model import Page, Site
from site_build.pages.linking.published import is_picture
from site_build.project.file_names import folded, index_names, stem_of
from site_build.project.folder import is_inside

Target = Page | str
"""A target is a page, or the source path of any other file."""


def listed(value: object) -> list[str]:
    """Return the texts of a front matter value, which may be one text or a list of them."""
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str) and each]


def aliases_of(page: Page) -> list[str]:
    """Return the other names that a page's front matter gives it."""
    given = page.meta.get("aliases") or page.meta.get("alias")
    return [each.strip() for each in listed(given.split(",") if isinstance(given, str) else given)]


def _key(path: str) -> str:
    """Return a path as it is loosely compared: without case, outer slashes, or the suffix of a page."""
    return unicodedata.normalize("NFC", stem_of(path).removesuffix(".html").casefold()).strip("/")


def _source(target: Target) -> str:
    """Return the path of a target's source file, starting with its book's prefix."""
    return target if isinstance(target, str) else target.book.prefix + target.name


class Finder:
    """A finder indexes the pages and files that a site has when it is made, by their paths, names and titles."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._parts: dict[str, list[Page]] = defaultdict(list)
        self._anchors: dict[str, dict[str, tuple[Page, str]]] = {}
        self._exact: dict[str, Target] = {path: path for path in (*site.outside, *site.files, *site.linkable)}
        for page in site.pages.values():
            self._parts[_source(page)].append(page)
        pages = {source: parts[0] for source, parts in self._parts.items()}
        self._exact |= pages
        self._loose: dict[str, Target] = {_key(path): target for path, target in self._exact.items()}
        self._loose |= {_key(path): page for path, page in reversed(pages.items())}
        self._loose |= {
            _key(folder): self._exact[name]
            for folder, name in index_names(self._exact).items()
            if _key(folder) not in self._loose
        }
        self._by_name: dict[str, list[Target]] = defaultdict(list)
        self._by_title: dict[str, list[Target]] = defaultdict(list)
        for path, target in self._exact.items():
            self._by_name[posixpath.basename(_key(path))].append(target)
        for source, page in pages.items():
            folder, name = posixpath.split(_key(source))
            if posixpath.basename(folder) == name:
                self._loose.setdefault(folder, page)
            for setting in ("permalink", "redirect_from", "slug", "url"):
                self._loose |= {
                    key: page for key in map(_key, listed(page.meta.get(setting))) if key not in self._loose
                }
            for title in dict.fromkeys(map(folded, (name, *aliases_of(page), page.title))):
                self._by_title[title].append(page)
        for cover in site.covers.values():
            self._loose.setdefault(_key(cover.book.prefix), cover)

    def names(self, page: Page) -> list[str]:
        """Return the names of all the Markdown files in this page's book."""
        return [parts[0].name for parts in self._parts.values() if parts[0].book is page.book]

    def parts(self, page: Page) -> list[Page]:
        """Return the pages that were made from this page's file, which are several if it was split."""
        return self._parts[_source(page)]

    def find(self, source: Page, path: str, *, is_wiki: bool = False) -> Target | None:
        """Return what a path leads to from the page `source`, or None. An empty path leads to that page itself."""
        if not path:
            return source
        path = path.replace("\\", "/")
        tries = list(map(posixpath.normpath, self._tries(source, path, is_wiki=is_wiki)))
        for each in tries:
            if found := self._exact.get(each) or self._loose.get(_key("" if each == "." else each)):
                return found
        if source.book.only and is_picture(tries[0]):
            return self._beside(source, tries[0])
        ending = f"/{_key(posixpath.normpath(path))}"
        named = self._within(source, self._by_name.get(posixpath.basename(ending), ()), is_wiki=is_wiki)
        if matching := [each for each in named if f"/{_key(_source(each))}".endswith(ending)]:
            return _nearest(source, matching)
        titled = self._by_title.get(folded(stem_of(path)) or "/", ()) if is_wiki or "/" not in path else ()
        return _nearest(source, near) if (near := self._within(source, titled, is_wiki=is_wiki)) else None

    def moved(self, source: Page, path: str) -> Target | None:
        """Return the book's only file with this path's name, which may be in another folder than the link says."""
        named = self._within(source, self._by_name.get(posixpath.basename(_key(path)), ()))
        is_distinct = len(named) == 1 and not index_names([path])
        return named[0] if is_distinct and (isinstance(named[0], str) or named[0].book is source.book) else None

    def _within(self, source: Page, targets: Sequence[Target], *, is_wiki: bool = False) -> list[Target]:
        """Return the targets that are in the source's book. A wiki link may lead to any book, so it keeps them all."""
        return [each for each in targets if is_wiki or _source(each).startswith(source.book.prefix)]

    def anchor(self, page: Page, wanted: str) -> tuple[Page, str] | None:
        """Return the page and anchor that `wanted` means in this page's file, or None.

        Tools make anchors from a heading's words in different ways, so failing an exact one, any like it will do.
        """
        if not wanted or wanted in page.anchors:
            return page, wanted
        if (source := _source(page)) not in self._anchors:
            exact = {anchor: (part, anchor) for part in self.parts(page) for anchor in sorted(part.anchors)}
            titles = {
                each.title: (part, each.anchor)
                for part in reversed(self.parts(page))
                for each in reversed(part.sections)
            }
            like = {folded(words): found for words, found in (*titles.items(), *reversed(exact.items()))}
            # kramdown drops a heading's leading number; #p1 is the top of a brew.
            unnumbered = {key.lstrip("0123456789"): found for key, found in reversed(like.items())}
            top = dict.fromkeys(("top", "p1"), (self.parts(page)[0], ""))
            self._anchors[source] = {**top, **unnumbered, **like, **exact}
        known = self._anchors[source]
        return known.get(wanted) or known.get(folded(wanted.rpartition("#")[2].removeprefix("user-content-")) or "/")

    def _tries(self, source: Page, path: str, *, is_wiki: bool) -> Iterator[str]:
        """Yield the paths in the site that a link's path may mean, the likeliest first."""
        here, book = _source(source), source.book
        if path.startswith("/"):
            # The book may have been published under any path.
            parts = path.strip("/").split("/")
            yield "/".join(parts)
            for dropped in range(min(len(parts), 10)):
                yield book.prefix + "/".join(parts[dropped:])
            return
        yield posixpath.join(posixpath.dirname(here), path)
        if not is_wiki and stem_of(path) == path:
            yield posixpath.join(stem_of(here), path)
        yield book.prefix + path

    def _beside(self, source: Page, path: str) -> str | None:
        """Make linkable a picture beside a book that is one file, and return its path, or None if it is absent.

        Such a book's folder is not listed, since it may be a whole home directory.
        """
        if not is_inside(file := source.book.folder / path, source.book.folder) or path.startswith("../"):
            return None
        self._site.linkable[path] = file
        return path


def _nearest(source: Page, targets: Sequence[Target]) -> Target:
    """Return the target that Obsidian would choose: the closest to the linking file, and then the shortest path."""
    here = _source(source).split("/")

    def distance(target: Target) -> tuple[int, int]:
        there = _source(target).split("/")
        shared = next((place for place, pair in enumerate(zip(here, there, strict=False)) if pair[0] != pair[1]), 0)
        return -shared, len(there)

    return min(targets, key=distance)
