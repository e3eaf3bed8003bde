"""This module adds each book's glossary and A–Z index, cut into pages of a bounded size."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from rules_core.names import book_of
from site_build.model import Page, Section, Site
from site_build.pages.embeds.declared_tables import table
from site_build.pages.embeds.widgets import find_homes
from site_build.pages.linking.links import href
from site_build.pages.linking.vocabulary import definitions, long_form
from site_build.pages.notation import notation_of
from site_build.pages.parser import literal, parse_generated
from site_build.pages.reading.books import add_page
from site_build.pages.tables.cells import Grid
from site_build.pages.tables.surroundings import Around
from site_build.pages.tables.table import Table, read_table, table_at
from site_build.pages.templating import render
from site_build.pages.tokens import markup, plain, prose
from site_build.project.settings import DICE, Book

LONGEST_PAGE = 600
"""A glossary or an index with more entries than this is cut into several pages."""
COMMONEST_HEADING = 6
"""A heading that more sections share, such as every monster's “Actions”, finds nothing, and is left out."""

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)\s+(?=[^a-z])")


class Place(NamedTuple):
    """A place is a heading or a calculator to which an entry links."""

    page: Page
    anchor: str
    label: str


class Entry(NamedTuple):
    """An entry is one name in a glossary or an index."""

    name: str
    places: Sequence[Place]
    definition: str = ""


def add_glossaries(site: Site) -> None:
    """Give each book a glossary and an A–Z index, unless its author has written one."""
    find_homes(site)
    for book in site.settings.books:
        if book.id != DICE.id:
            pages = [page for page in site.pages_of(book) if not page.generated]
            taken = {name.lower() for page in pages for name in (page.title, page.name.removesuffix(".md"))}
            glossary = [_defined(site, term, section) for term, section in definitions(site, book).items()]
            if "glossary" not in taken:
                _add(site, book, "glossary", "Glossary", glossary)
            if taken.isdisjoint(("a-z", "a–z index", "a-z index")) and not any(map(_is_authors_index, pages)):
                _add(site, book, "a-z", "A–Z index", list(_indexed(site, book, pages)))


def _is_authors_index(page: Page) -> bool:
    return page.title.lower() == "index" and not page.children


def _defined(site: Site, term: str, section: Section) -> Entry:
    """Return a term's entry in the glossary. An abbreviation's says only what it is short for."""
    long = long_form(term, section)
    definition = _definition(site, term, section) if long == term else f"Short for {long}."
    return Entry(term, [Place(section.page, section.anchor, section.title)], definition)


def _definition(site: Site, term: str, section: Section) -> str:
    """Return the sentence with the term in bold, else its row in a table, else the first sentence that is about it."""
    named = re.compile(rf"(?<!\w){re.escape(term)}", re.IGNORECASE)
    paragraphs = {id(inline) for opening, inline in pairwise(section.tokens) if opening.type == "paragraph_open"}
    sentences = []
    for inline in (inline for inline in prose(section.tokens) if id(inline) in paragraphs):
        own = _SENTENCE_END.split(plain([inline]))
        bold = [after.content for before, after in pairwise(inline.children or ()) if before.type == "strong_open"]
        if any(map(named.match, bold)) and (found := list(filter(named.search, own))):
            # The term is likeliest to be the subject of the sentence that has it earliest.
            return min(found, key=lambda sentence: len(named.split(sentence)[0]))
        sentences += own
    for each in _tables(site, section):
        if row := _row_about(term, each.rows):
            return row
    about = [] if named.search(section.title) and len(section.terms) < 3 else list(filter(named.search, sentences))
    return next(iter([*about, *sentences]), "")


def _tables(site: Site, section: Section) -> Iterator[Table]:
    """Yield the tables of a section, with those from Python that its `::: table` lines show."""
    page = section.page
    for token in section.tokens:
        if written := table_at(token):
            yield written
        elif token.type == "embed" and token.meta["kind"] == "table" and token.meta["id"] in site.declarations.tables:
            yield read_table(table(site, page, token.meta["id"]), page, notation_of(page), Around())


def _row_about(term: str, rows: Grid) -> str:
    """Return the rest of the first row that has the term as a cell, each cell after its head. There may be none."""
    header, *body = rows
    for row in body:
        if any(cell.text == term for cell in row):
            # A merged cell is in each column that it covers, and is told once, under the first.
            told: dict[object, str] = {}
            for head, cell in zip(header, row, strict=True):
                if cell.text not in ("", term):
                    told.setdefault(cell.first, f"{head.text}: {cell.text}" if head.text else cell.text)
            return "; ".join(told.values())
    return ""


def _indexed(site: Site, book: Book, pages: Sequence[Page]) -> Iterator[Entry]:
    """Yield the A–Z index's entries: a book's headings, terms, short aliases and calculators."""
    names: dict[str, str] = {}
    places: dict[str, dict[tuple[Page, str], Place]] = {}

    def note(name: str, place: Place) -> None:
        names.setdefault(name.casefold(), name)
        places.setdefault(name.casefold(), {}).setdefault((place.page, place.anchor), place)

    sections = [section for page in pages for section in page.sections if section.title]
    for section in sections:
        note(section.title, Place(section.page, section.anchor, section.page.title))
    for key, found in places.items():
        if len(found) > COMMONEST_HEADING:
            places[key] = {at: place for at, place in found.items() if place.label.casefold() == key}
    for section in sections:
        names |= {term.casefold(): term for term in section.terms}
        # Nobody looks up “get out of a grab” under G, and “flight cost” would stand right after Flight.
        opening = tuple(f"{name.casefold()} " for name in (section.title, *section.terms, *section.aliases))
        aliases = (
            each for each in section.aliases if len(each.split()) < 3 and not each.casefold().startswith(opening)
        )
        for name in (*section.terms, *aliases):
            note(name, Place(section.page, section.anchor, section.title))
    for id, (page, anchor) in site.homes.items():
        if book_of(id) == book.id:
            note(site.declarations.calculators[id].title, Place(page, anchor, "calculator"))
    return (Entry(names[key], list(found.values())[: 2 * COMMONEST_HEADING]) for key, found in places.items() if found)


def _order(name: str) -> str:
    """Return a key that sorts as a dictionary does: without case, accents or punctuation, and with 9 before 10."""
    words = re.sub(r"[^\w ]", "", unicodedata.normalize("NFKD", name.casefold())).strip()
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(9), words)


def _letter(entry: Entry) -> str:
    """Return the heading that an entry is listed under: its first letter, or else “0–9”."""
    first = _order(entry.name)[:1]
    return first.upper() if first.isalpha() else "0–9"


def _add(site: Site, book: Book, name: str, title: str, entries: list[Entry]) -> None:
    """Add the page or pages that list these entries, if there are any and the address is free."""
    taken = (f"{book.prefix}{name}.md", f"{book.prefix}{name}/")
    if not entries or any(path.lower().startswith(taken) for path in site.pages):
        return
    entries.sort(key=lambda entry: (_letter(entry) != "0–9", _order(entry.name), entry.name))
    is_cut = len(entries) > LONGEST_PAGE
    opening = parse_generated("::: contents") if is_cut else []
    top = add_page(site, book, f"{name}/index.md" if is_cut else f"{name}.md", _titled(title) + opening, generated=True)
    site.covers[book.id].children.append(top)
    if not is_cut:
        top.tokens += _listing(top, entries, f"{name}.html")
        return
    for number, start in enumerate(range(0, len(entries), LONGEST_PAGE), 1):
        part = entries[start : start + LONGEST_PAGE]
        span = f"{title}: {part[0].name[:24]} to {part[-1].name[:24]}"
        top.children.append(page := add_page(site, book, f"{name}/{number}.md", _titled(span), generated=True))
        page.tokens += _listing(page, part, f"{name}.html")


def _titled(title: str) -> list[Token]:
    """Return the tokens of a generated page's title."""
    return parse_generated(f"# {literal(title)}")


def _listing(page: Page, entries: Sequence[Entry], template: str) -> list[Token]:
    """Return the tokens of a row of links to each letter, and then of the entries under their letters."""
    letters = [(letter, list(group)) for letter, group in groupby(entries, _letter)]
    jumps = [
        (letter.lower() if letter.isascii() else f"letter-{place}", letter) for place, (letter, _) in enumerate(letters)
    ]
    tokens = [markup(render("jumps.html", jumps=jumps))]
    for (anchor, letter), (_, group) in zip(jumps, letters, strict=True):
        tokens += parse_generated(f"## {literal(letter)} {{#{anchor}}}")
        tokens.append(markup(render(template, entries=group, href=lambda place: href(page, place.page, place.anchor))))
    return tokens
