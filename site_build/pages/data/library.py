"""This module holds the library, which finds the tables of a site's books by name and applies house rules to them."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from markdown_it.token import Token

from calculators.data.book_tables import DataTable
from calculators.layers import Layer
from rules_core.names import slug
from site_build.model import Page, Site
from site_build.pages.data.amended_tables import amended_table, compared
from site_build.pages.data.fragments import Fragments
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.data.sources import Source, sources_in
from site_build.pages.data.table_data import TableData, table_data
from site_build.pages.embeds.declared_tables import table as declared_tokens
from site_build.pages.notation import notation_of
from site_build.pages.tables.surroundings import Around, table_lines
from site_build.pages.tables.table import Settings, Table, read_table
from site_build.project.python.declarations import Declarations

_MOST_NAMED = 5


class Library:
    """Only the tables that are asked for are read as data, and only those are shipped."""

    def __init__(self, site: Site, layer: Layer | None = None, printed: Declarations | None = None) -> None:
        self.site = site
        self.layer = layer
        self.printed = printed
        """Under a layer, this is what the books declared without it."""
        self.fragments = Fragments(site)
        self.tables: dict[str, TableData] = {}
        """The tables that have been read as data are listed here by id."""
        self._in_force: dict[Source, Table] = {}
        self._ids: dict[Source, str] = {}
        self._shelves: dict[str, dict[str, list[Source]]] = {}
        self._declared: dict[str, Source] = {}
        self._made: dict[str, DataTable] = {}

    @cached_property
    def _books(self) -> set[str]:
        return {book.id for book in self.site.settings.books}

    def names(self, book: str) -> list[str]:
        """Return the usual name of each table of a book, to suggest in place of a wrong one."""
        own = [source.names[0] for sources in self._shelf(book).values() for source in sources]
        return list(dict.fromkeys([*own, *(id.partition(".")[2] for id in self.site.declarations.tables.of(book))]))

    def find(self, name: str, book: str, page: Page | None = None) -> Source | None:
        """Find a table by a name, which may begin with a book's id and a dot. Raises MistakeError if it could be two.

        The nearest wins: one on the asking page or a spreadsheet, then one with its own id, then a table over a list.
        """
        if (first := name.partition(".")[0]) in self._books and "." in name:
            book, name = first, name.partition(".")[2]

        def distance(source: Source) -> tuple[bool, ...]:
            is_near = page is None or source.kind == "spreadsheet" or source.page is page
            return not is_near, not (source.has_own_name and source.names[0] == slug(name)), source.kind == "list"

        found = sorted(self._shelf(book).get(slug(name), ()), key=distance)
        if (id := f"{book}.{slug(name)}") in self.site.declarations.tables and not (found and found[0].kind != "list"):
            return self._declared.setdefault(id, self._from_python(id))
        if tied := [each for each in found[1:] if distance(each) == distance(found[0])]:
            named = [found[0], *tied][:_MOST_NAMED]
            places = " or ".join(f"the {each.kind} at {each.file.name}:{each.line}" for each in named)
            others = f", or {len(tied) + 1 - len(named):,} more" if len(tied) >= len(named) else ""
            names = " or ".join(self.id_of(each).partition(".")[2] for each in named)
            raise MistakeError(
                f"“{name}” could be {places}{others}. Write {names}, or put a line such as {{#my-name}} under one"
            )
        return found[0] if found else None

    def need(self, name: str, book: str, page: Page | None = None) -> Source:
        if source := self.find(name, book, page):
            return source
        first, dot, rest = name.partition(".")
        book, prefix, name = (first, first + dot, rest) if dot and first in self._books else (book, "", name)
        known = [prefix + each for each in self.names(book)]
        raise MistakeError(f"there is no table “{prefix}{name}”.{suggestion(prefix + name, known)}")

    def read(self, source: Source) -> TableData:
        """Return a table as data. Raises MistakeError."""
        if (id := self.id_of(source)) not in self.tables:
            table = self.in_force(source) if source.opening else self._as_shown(source)
            self.tables[id] = table_data(id, source, table, self.fragments)
        return self.tables[id]

    def in_force(self, source: Source) -> Table:
        """Return a table under the site's house rules. Raises MistakeError or AmendmentError."""
        if source not in self._in_force:
            table = source.read()
            if self.layer and self.is_amended(source):
                table = amended_table(table, self.layer.of(self.id_of(source)), self.layer)
            self._in_force[source] = table
        return self._in_force[source]

    def is_amended(self, source: Source) -> bool:
        """Say whether house rules change it here. A table from Python was amended as it was declared."""
        return bool(self.layer and source not in self._declared.values() and self.layer.of(self.id_of(source)))

    def _as_shown(self, source: Source) -> Table:
        """Return a spreadsheet, or a table from Python, with the dice that its book's `::: table` line gives it.

        If several lines set it differently, none of them speaks for it.
        """
        table, lines = self.in_force(source), []
        book = source.page.book.id
        for name in dict.fromkeys(source.names):
            for page, line, around in self._table_lines.get((book, name), ()):
                with suppress(MistakeError):  # That is reported where the line is shown.
                    if self.find(line.meta["id"], book, page) is source:
                        lines.append((page, line, around))
        is_agreed = len({Settings().under(line) for _, line, _ in lines}) == 1
        return table.placed_at(*lines[0]) if is_agreed else table

    @cached_property
    def _table_lines(self) -> dict[tuple[str, str], list[tuple[Page, Token, Around]]]:
        """Return the `::: table` lines of each book, under the book's id and the name that they give."""
        lines = defaultdict(list)
        for book in self.site.settings.books:
            for page in self.site.pages_of(book):
                for _, line, around in table_lines(page.tokens):
                    lines[book.id, slug(line.meta["id"].removeprefix(f"{book.id}."))].append((page, line, around))
        return lines

    def sources(self, book: str) -> dict[str, Source]:
        """Return every table, list and spreadsheet of a book, by id."""
        return {self.id_of(source): source for sources in self._shelf(book).values() for source in sources}

    def table(self, id: str) -> DataTable:
        """Return a table that has been read, as formulas and Python use it."""
        if id not in self._made:
            self._made[id] = DataTable(self.tables[id].written)
        return self._made[id]

    def _shelf(self, id: str) -> dict[str, list[Source]]:
        if id not in self._shelves:
            shelf = self._shelves[id] = defaultdict(list)
            for source in sources_in(self.site, next(book for book in self.site.settings.books if book.id == id)):
                for name in dict.fromkeys(source.names):
                    shelf[name].append(source)
        return self._shelves[id]

    def id_of(self, source: Source) -> str:
        """Return an id made from the first of its names that no other table has. A list gives way to a table."""
        if source not in self._ids:
            book = source.page.book.id
            shelf = self._shelf(book)
            own = (
                name
                for name in source.names
                if all(each is source or (each.kind == "list" != source.kind) for each in shelf.get(name, ()))
            )
            id = f"{book}.{next(own, source.names[-1])[:60]}"
            self._ids[source] = id if id not in self._ids.values() else f"{id}-{len(self._ids)}"
        return self._ids[source]

    def _from_python(self, id: str) -> Source:
        """Return a table that a book's Python declares, which is read as its page shows it."""
        book, _, name = id.partition(".")
        page, place = self.site.covers[book], self.site.declarations.tables.places[id]
        title = name.replace("-", " ").capitalize()

        def read_in(site: Site) -> Table:
            return read_table(declared_tokens(site, page, id), page, notation_of(page), Around())

        def read() -> Table:
            if not self.printed or id not in self.printed.tables:
                return read_in(self.site)
            return compared(id, read_in(self.site), read_in(replace(self.site, declarations=self.printed)))

        return Source([name], title, page, place.file, place.line, read)
