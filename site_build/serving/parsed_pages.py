"""This module keeps the books' pages parsed between first showings, each in full and in outline."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from markdown_it.token import Token

from site_build.faults import Fault
from site_build.pages.reading.books import read_page
from site_build.pages.tokens import end_of
from site_build.project.folder import list_folder
from site_build.project.settings import Book, Settings


@dataclass(frozen=True)
class ParsedPage:
    """Steps change tokens in place, so they are only ever given copies of these."""

    book: Book
    path: str
    """This is the name by which a project's mkdocs.yml knows the file."""
    stamp: tuple[int, int, int]
    size: int
    """This is the length of the file, in bytes."""
    tokens: list[Token]
    outline: list[Token]
    has_error: bool


class ParsedPages:
    """This holds the parse of each of a project's pages, and parses a file again only when it has been saved."""

    def __init__(self) -> None:
        self._pages: dict[Path, ParsedPage] = {}

    def now(self, settings: Settings) -> dict[Path, ParsedPage]:
        """Return the books' pages as they are on disk, by file. Raises BuildError and OSError."""
        pages: dict[Path, ParsedPage] = {}
        for book in settings.books:
            others = [other.folder for other in settings.books if other is not book]
            for name, file in list_folder(book, [*others, *filter(None, [settings.docs])]).pages.items():
                pages.setdefault(file, self._parsed(book, name, file, drafts=settings.drafts))
        self._pages = pages
        return pages

    def _parsed(self, book: Book, name: str, file: Path, *, drafts: bool) -> ParsedPage:
        status = file.stat()  # This comes before the reading, so that a save during it is noticed next time.
        stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size
        if (known := self._pages.get(file)) and known.stamp == stamp:
            return known
        faults: list[Fault] = []
        tokens = read_page(file, faults, is_plain=book.is_plain, drafts=drafts)
        has_error = any(fault.is_error for fault in faults)
        return ParsedPage(book, book.prefix + name, stamp, status.st_size, tokens, list(_outline(tokens)), has_error)


def _outline(tokens: list[Token]) -> Iterator[Token]:
    """Yield a page's front matter, its headings, the words above the first of them, and what its secrets named."""
    first = next((place for place, token in enumerate(tokens) if token.type == "heading_open"), 0)
    start = 0
    while start < len(tokens):
        block = tokens[start : end_of(tokens, start)]
        if start < first or any(token.type in ("front_matter", "heading_open", "taken") for token in block):
            yield from block
        start += len(block)


def copied(tokens: list[Token]) -> list[Token]:
    """Return copies that share nothing with these tokens. `deepcopy` alone takes ten times as long."""
    return [
        Token(
            type=token.type,
            tag=token.tag,
            nesting=token.nesting,
            attrs=dict(token.attrs),
            map=None if token.map is None else list(token.map),
            level=token.level,
            children=None if token.children is None else copied(token.children),
            content=token.content,
            markup=token.markup,
            info=token.info,
            meta=deepcopy(token.meta) if token.meta else {},
            block=token.block,
            hidden=token.hidden,
        )
        for token in tokens
    ]
