"""This module lists what a house rule can amend: each table's columns and rows, as a GM should name them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from calculators.layers.shapes import Shape
from site_build.model import Site
from site_build.pages.data.amended_tables import amended_table, naming_columns
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.data.table_data import column_names
from site_build.project.settings import BUNDLED, Book


class Amendable(NamedTuple):
    id: str
    columns: list[str]
    rows: list[str]


def has_data(book: Book) -> bool:
    """Say whether a book's pages can be amended. Our own rules read no table in a page, so would ignore the change."""
    return not book.folder.is_relative_to(BUNDLED / "docs")


def amendable(site: Site) -> Iterator[Amendable]:
    """Yield each table that can be amended, with the rows that it has under the site's house rules."""
    found = site.declarations
    for id, printed in (found.printed or found).tables.items():
        if shape := Shape.of(printed):
            columns = [shape.labels[name] for name in shape.shown if name != shape.key]
            yield Amendable(id, ["name", *columns], [found.tables[id].name(row) for row in found.tables[id]])
    library = Library(site)
    for book in (book for book in site.settings.books if has_data(book) and not book.amends):
        for id, source in library.sources(book.id).items():
            with suppress(MistakeError):
                if source.kind != "list" and len((table := source.read()).rows) > 1:
                    # A page's table has already been amended where it stands.
                    if source.kind == "spreadsheet" and found.layer and found.layer.of(id):
                        table = amended_table(table, found.layer.of(id), found.layer)
                    rows = table.rows
                    names = column_names([cell.text for cell in rows[0]])
                    key = naming_columns(rows)[0]
                    columns = [cell.text or name for cell, name in zip(rows[0], names, strict=True)]
                    yield Amendable(id, columns, [row[key].text for row in rows[1:]])
