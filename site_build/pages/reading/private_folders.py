"""Marks that keep whole folders private: Hugo's `cascade`, and the `defaults` and `exclude` of Jekyll's settings."""

import posixpath
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, NamedTuple

from site_build.faults import Fault
from site_build.model import Page, Site
from site_build.pages.syntax.front_matter import settings_in
from site_build.project.decoding import decode
from site_build.project.drafts import draft_mark
from site_build.project.settings import Book


class FolderMark(NamedTuple):
    """Front matter that the pages at or under a `path` have, unless their own says otherwise."""

    book: Book
    path: str
    meta: Mapping[str, object]
    source: str

    def why_private(self, page: Page) -> str:
        paths = (self.path, posixpath.join(self.path, "*"))
        is_within = page.book is self.book and any(fnmatchcase(page.name, path) for path in paths)
        return f"{self.source} keeps it private" if is_within and draft_mark({**self.meta, **page.meta}) else ""


def folder_marks(site: Site) -> Iterator[FolderMark]:
    for page in site.pages.values():
        for meta in filter(draft_mark, _mappings(page.meta.get("cascade"))):
            yield FolderMark(page.book, posixpath.dirname(page.name), meta, f"the `cascade` of {page.name}")
    for book in site.settings.books:
        for settings in _jekyll(site, site.linkable.get(f"{book.prefix}_config.yml")):
            excluded = settings["exclude"] if isinstance(settings.get("exclude"), list) else []
            # A README is excluded because it is for GitHub, and is no secret.
            for path in (each for each in excluded if not str(each).startswith("README")):
                yield FolderMark(book, str(path).strip("/"), {"draft": "true"}, "the `exclude` of _config.yml")
            for each in _mappings(settings.get("defaults")):
                scope: Any = next(_mappings(each.get("scope")), {})
                values: Any = next(_mappings(each.get("values")), {})
                if draft_mark(values) and scope.get("type", "pages") == "pages":
                    yield FolderMark(book, str(scope.get("path", "")).strip("/"), values, "a default in _config.yml")


def _jekyll(site: Site, file: Path | None) -> Iterator[Any]:
    try:
        yield from _mappings(file and settings_in(decode(file.read_bytes()[:100_000])[0]))
    except (OSError, ValueError) as error:
        message = f"this cannot be read ({error}), so any folder that it keeps private is published"
        site.faults.append(Fault(str(file), 1, "front-matter", message, is_error=False))


def _mappings(value: object) -> Iterator[Any]:
    return (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict))
