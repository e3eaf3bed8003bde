"""Marks that keep whole folders private: Hugo's `cascade`, and the `defaults` and `exclude` of Jekyll's settings."""

import posixpath
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from site_build.faults import Fault
from site_build.model import Page, Site
from site_build.pages.syntax.front_matter import settings_in
from site_build.project.decoding import decode
from site_build.project.drafts import draft_mark
from site_build.project.settings import Book

_SETTINGS = ("_config.yml", "hugo.toml", "hugo.yaml", "config.toml")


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
        yield from _cascaded(page.book, page.name, page.meta, posixpath.dirname(page.name))
    for book, name in product(site.settings.books, _SETTINGS):
        for settings in _read(site, site.linkable.get(book.prefix + name)):
            yield from _jekyll(book, settings) if name == "_config.yml" else _cascaded(book, name, settings, "")


def _cascaded(book: Book, source: str, settings: Mapping[str, object], folder: str) -> Iterator[FolderMark]:
    """A target's path starts at Hugo's `content`, which may be the book's folder or lie in it."""
    for meta in filter(draft_mark, _mappings(settings.get("cascade"))):
        target: Any = next(_mappings(meta.get("target") or meta.get("_target")), {})
        path = str(target.get("path", "")).strip("/")
        # Hugo's braces are not read here, so the whole folder is kept back rather than too little.
        paths = (path, f"{path}.*", f"*/{path}", f"*/{path}.*") if path and "{" not in path else (folder,)
        yield from (FolderMark(book, each, meta, f"the `cascade` of {source}") for each in paths)


def _jekyll(book: Book, settings: Mapping[str, Any]) -> Iterator[FolderMark]:
    excluded = settings["exclude"] if isinstance(settings.get("exclude"), list) else []
    # A README is excluded because it is for GitHub, and is no secret.
    for path in (each for each in map(_tidied, excluded) if not each.startswith("README")):
        yield FolderMark(book, path, {"draft": "true"}, "the `exclude` of _config.yml")
    for each in _mappings(settings.get("defaults")):
        scope: Any = next(_mappings(each.get("scope")), {})
        values: Any = next(_mappings(each.get("values")), {})
        if draft_mark(values) and scope.get("type", "pages") == "pages":
            yield FolderMark(book, _tidied(scope.get("path", "")), values, "a default in _config.yml")


def _tidied(path: object) -> str:
    return str(path).removeprefix("./").strip("/")


def _read(site: Site, file: Path | None) -> Iterator[Any]:
    try:
        yield from _mappings(
            file and settings_in(decode(file.read_bytes()[:100_000])[0], is_toml=file.suffix == ".toml")
        )
    except (OSError, ValueError) as error:
        message = f"this cannot be read ({error}), so any folder that it keeps private is published"
        site.faults.append(Fault(str(file), 1, "front-matter", message, is_error=False))


def _mappings(value: object) -> Iterator[Any]:
    return (each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict))
