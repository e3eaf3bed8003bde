"""This module finds a book's tables, lists and spreadsheets, and the names by which each is known."""

import posixpath
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from markdown_it.token import Token

from rules_core.names import slug
from site_build.faults import Fault
from site_build.model import Page, Section, Site
from site_build.pages.amounts import decimal_shown
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.notation import notation_of
from site_build.pages.secrets.marking import is_all_secret, is_secret
from site_build.pages.tables.cells import MOST_CELLS, Cell, grid_of_list
from site_build.pages.tables.surroundings import Around
from site_build.pages.tables.table import Table, table_at
from site_build.pages.tokens import end_of, line_of
from site_build.project.decoding import decode
from site_build.project.settings import Book
from site_build.project.spreadsheets import SpreadsheetError, is_spreadsheet, read_csv

LARGEST_CSV = 2_000_000


@dataclass(eq=False)
class Source:
    """A source is a table, a list or a spreadsheet that can be asked for by name. A file is read only if it is used."""

    names: list[str]
    """The usual name comes first. The last tells it from others of that name."""
    title: str
    page: Page
    file: Path
    line: int
    read: Callable[[], Table]
    """This gives the table as the book prints it, or raises MistakeError."""
    kind: Literal["table", "list", "spreadsheet"] = "table"
    section: Section | None = None
    opening: Token | None = None
    """This token opens it in its page. A spreadsheet, or a table from Python, has none."""
    has_own_name: bool = False
    is_secret: bool = False
    """This says whether the GM's edition marks it, or a box that holds it, as secret."""


def sources_in(site: Site, book: Book) -> Iterator[Source]:
    for page in site.pages_of(book):
        yield from _on_page(site, page)
    cover = site.covers[book.id]
    for name, file in (site.linkable if book.is_plain else site.files).items():
        if isinstance(file, Path) and is_spreadsheet(name) and file.is_relative_to(book.folder):
            path = name.removeprefix(book.prefix)
            stem = posixpath.splitext(posixpath.basename(path))[0]
            title = stem.replace("_", " ").replace("-", " ").capitalize()
            read = partial(_spreadsheet, site, cover, file)
            yield Source([slug(stem), slug(path)], title, cover, file, 1, read, "spreadsheet")


def _on_page(site: Site, page: Page) -> Iterator[Source]:
    """Secret tables are numbered after the public ones, so that a name means one table in both editions."""
    sources = list(_unnamed(site, page))
    counts: Counter[tuple[Section | None, str]] = Counter()
    for source in sorted(sources, key=lambda source: source.is_secret):
        counts[source.section, source.kind] += 1
        heading = slug(source.section.anchor if source.section else page.title)
        source.names = _names(page, source.names, heading, source.kind, counts[source.section, source.kind])
    return iter(sources)


def _unnamed(site: Site, page: Page) -> Iterator[Source]:
    """Yield a page's tables and lists, each with only the name that its author gave it, if any."""
    tokens, sections = page.tokens, iter(page.sections)
    section, list_end, secret_end = None, 0, 0
    for start, token in enumerate(tokens):
        if token.type == "heading_open":
            section = next(sections)
        if start >= secret_end and is_secret(token):
            secret_end = end_of(tokens, start)
        if token.nesting <= 0 or not token.map or "source" in token.meta or "is_embedded" in token.meta:
            continue
        kind: Literal["table", "list"]
        if table := table_at(token):
            kind, read = "table", partial(_readable, table)
        elif token.tag in ("ul", "ol") and start >= list_end:
            list_end = end_of(tokens, start)
            kind, read = "list", partial(_list, site, page, tokens[start:list_end])
        else:
            continue
        own = [slug(str(token.attrs["id"]))] if "id" in token.attrs else []
        title, file = section.title if section else page.title, page.book.folder / page.name
        is_hidden = start < secret_end or (
            site.settings.drafts and is_all_secret(tokens[start : end_of(tokens, start)])
        )
        yield Source(own, title, page, file, line_of(token), read, kind, section, token, bool(own), is_hidden)


def _names(page: Page, own: Sequence[str], heading: str, kind: str, count: int) -> list[str]:
    """Return the names of the table or list that comes at this `count` among those under a heading."""
    number = f"-{count}" if count > 1 else ""
    names = [*own, heading + number]
    if kind == "list":
        names.append(f"{heading}-list{number}")
    return [*names, f"{slug(Path(page.name).stem)}-{names[0]}", f"{slug(posixpath.splitext(page.name)[0])}-{names[-1]}"]


def _readable(table: Table) -> Table:
    if not table.printed:
        raise MistakeError(f"this table is empty, or has more than {MOST_CELLS:,} cells")
    return table


def _list(site: Site, page: Page, tokens: list[Token]) -> Table:
    return Table(grid_of_list(tokens), notation_of(page), page, tokens, is_list=True)


def _spreadsheet(site: Site, cover: Page, path: Path) -> Table:
    file = str(path)
    try:
        if path.stat().st_size > LARGEST_CSV:
            raise MistakeError(f"a table's file can be {LARGEST_CSV // 10**6} MB at most", 1, file)
        text, doubtful_line = decode(path.read_bytes())
        if "\0" in text:
            raise UnicodeError("it is not text")
        sheet = read_csv(text)
    except OSError as error:
        raise MistakeError(f"this file cannot be read: {error.strerror}", 1, file) from error
    except UnicodeError as error:
        raise MistakeError(f"this file cannot be read: {error}. Save it as CSV UTF-8", 1, file) from error
    except SpreadsheetError as error:
        raise MistakeError(str(error), error.line, file) from error
    if doubtful_line:
        message = "this file is not Unicode, so some letters may be wrong. Save it as CSV UTF-8"
        site.faults.append(Fault(file, doubtful_line, "encoding", message, is_error=False))
    notation = notation_of(cover)
    if sheet.delimiter == ";" and notation.decimal == ".":
        # A spreadsheet saves with semicolons where the comma marks decimals, so only the figures can settle the mark.
        notation = notation._replace(decimal=decimal_shown(cell for row in sheet.rows[1:] for cell in row))
    rows = enumerate(zip(sheet.rows, sheet.lines, strict=True))
    grid = [[Cell.of(words, line, (y, x)) for x, words in enumerate(row)] for y, (row, line) in rows]
    return Table(grid, notation, cover, around=Around("\n".join(sheet.titles)))
