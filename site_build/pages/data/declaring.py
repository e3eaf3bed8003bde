"""This module holds the step that reads the pages' tables, imports the books' Python, and declares the fences.

Python and fences can both read the tables, so those come first. Last, each `::: table` line becomes its table.
"""

import re
from pathlib import Path

from markdown_it.token import Token

from calculators.data.book_tables import DataTable, finding
from calculators.layers import Layer
from rules_core.errors import DeclarationError
from site_build.faults import Fault
from site_build.model import Page, Site
from site_build.pages.data.amended_tables import whose_changes
from site_build.pages.data.fences import declare_fences, fences_in
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.data.shipping import ship
from site_build.pages.headings import heading_for
from site_build.pages.notation import notation_of
from site_build.pages.parser import literal, parse_generated
from site_build.pages.secrets.marking import is_secret
from site_build.pages.secrets.marks import MARKED
from site_build.pages.tables.drawing import draw_table
from site_build.pages.tables.surroundings import Around, table_lines
from site_build.pages.tables.table import tables_in
from site_build.pages.tokens import borrowed, end_of, line_of
from site_build.project.python.data_files import importing_book, strings_in
from site_build.project.python.declarations import Declarations


def declare(site: Site, layer: Layer | None = None, printed: Declarations | None = None) -> None:
    """Fill in `site.declarations`. Under a `layer` of house rules, `printed` is what was declared without it."""
    for page in site.pages.values():
        tables_in(page, notation_of(page))
    library = Library(site, layer, printed)
    _import_python(library)
    for book in site.settings.books:
        _cite_links(site, book.id)
        if fences := list(fences_in(site, book)):
            declare_fences(library, book, fences)
    # Every line is looked up before any page changes, since the library finds the tables in the pages.
    shown = {page: _embedded_tables(library, page) for page in site.pages.values()}
    for page, tables in shown.items():
        for at, tokens in reversed(tables.items()):
            page.tokens[at : at + 1] = tokens
    if layer:
        _show_amended(library, layer)


def _import_python(library: Library) -> None:
    """Import the books' modules, and ship each table that they ask for."""
    site = library.site
    asked: dict[tuple[str, str], str] = {}

    def for_python(id: str) -> DataTable:
        try:
            data = library.read(library.need(id, book := importing_book.get()))
        except MistakeError as error:
            place = f"{error.file}:{error.line}: " if error.file else ""
            raise DeclarationError(place + error.message) from None
        asked[book, id] = data.id
        return library.table(data.id)

    usual = finding.set(for_python)
    try:
        site.declarations = site.settings.declarations()
    finally:
        finding.reset(usual)
    site.declarations.layer, site.declarations.printed = library.layer, library.printed
    for (book, id), found in asked.items():
        ship(site, book, "tables", id, library.tables[found].written)


def _show_amended(library: Library, layer: Layer) -> None:
    """Put each amended table or list in place of the printed one, in the page where that is written."""
    site = library.site
    for book in sorted(site.settings.amended):
        for id, source in library.sources(book).items():
            if layer.of(id) and id not in site.declarations.tables:
                table, tokens = library.in_force(source), source.page.tokens
                if source.opening:
                    start = next(at for at, token in enumerate(tokens) if token is source.opening)
                    tokens[start : end_of(tokens, start)] = [*table.tokens, whose_changes(id)]


def _cite_links(site: Site, book: str) -> None:
    """Note the headings that the Passages of a book's Python link to."""
    for module in site.declarations.modules[book]:
        if "Passage" not in vars(module):
            continue
        for text, line in strings_in(Path(module.__file__ or "")):
            for id in re.findall(r"\]\(rule:([^\s()]+)\)", text):
                try:
                    section = heading_for(site, id)
                    site.cited[id] = section.url, section.title
                except LookupError as error:
                    site.faults.append(Fault(str(module.__file__), line, "broken-link", error.args[0]))


def _embedded_tables(library: Library, page: Page) -> dict[int, list[Token]]:
    """Return the tokens for each `::: table` line, by its place. One from Python is left to the other embeds."""
    return {
        at: _embedded(library, page, line, around)
        for at, line, around in table_lines(page.tokens)
        if line.meta["id"] not in library.site.declarations.tables
    }


def _embedded(library: Library, page: Page, line: Token, around: Around) -> list[Token]:
    try:
        source = library.need(line.meta["id"], page.book.id, page)
        table = library.in_force(source)
    except MistakeError as error:
        file, number = (error.file, error.line) if error.file else (str(page.book.folder / page.name), line_of(line))
        kind = "table" if error.file else "unknown-id"
        library.site.faults.append(Fault(file, number, kind, error.message, not page.book.is_plain))
        tokens = parse_generated(literal(line.content))
        tokens[0].map = line.map
        return tokens
    if source.kind == "spreadsheet":  # It is written in no page, so search finds it here.
        tokens = draw_table(table.printed)
    else:
        tokens = borrowed(draw_table(table.printed) if table.is_list else table.tokens, source.page)
    tokens[0].map = line.map
    if (source.is_secret or is_secret(line)) and not is_secret(tokens[0]):
        tokens[0].attrJoin("class", MARKED)
    shown = table.shown_at(line, around) if source.opening else table.placed_at(page, line, around)
    tokens[0].meta |= {"table": shown, "is_embedded": True}
    return [*tokens, whose_changes(library.id_of(source))] if library.is_amended(source) else tokens
