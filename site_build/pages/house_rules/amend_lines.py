"""This module reads each `::: amend` line, with the table under it, and puts what they say in force."""

from collections.abc import Iterator
from dataclasses import replace

from markdown_it.token import Token

from calculators.layers import Amendment, How, Layer
from rules_core.errors import InputError
from rules_core.names import book_of
from site_build.faults import BuildError, nearest
from site_build.model import Page, Site
from site_build.pages.data.declaring import declare
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.headings import find_sections
from site_build.pages.house_rules.amendable import has_data
from site_build.pages.tables.table import Table, table_at
from site_build.pages.tokens import end_of, line_of
from site_build.project.python.calculator_checks import check_forms
from site_build.project.python.declarations import Declarations
from site_build.project.python.house_rules import under
from site_build.project.settings import Book

_WAYS: dict[str, How] = {"": "change", "change": "change", "add": "add", "remove": "remove"}


def is_amend(token: Token) -> bool:
    return token.type == "embed" and token.meta["kind"] == "amend" and "under" not in token.meta


def declare_with_house_rules(site: Site) -> None:
    """Declare the books as they are printed, then again under any layers. Raises BuildError."""
    if not site.settings.amended:
        declare(site)
        return
    as_read = {page: list(page.tokens) for page in site.pages.values()}
    declare(site)
    check_forms(printed := site.declarations)
    for page, tokens in as_read.items():
        page.tokens = tokens
    layer = Layer(_read_lines(site))
    find_sections(site)
    site.declarations = Declarations()
    with under(layer, site.settings):
        declare(site, layer, printed)


def _read_lines(site: Site) -> list[Amendment]:
    """Return every amendment, and add each ruling that is made to the settings.

    Each line's token gains its `amendments` or its `reading`, and the table under it leaves the page.
    """
    amendments: list[Amendment] = []
    readings = {id: (key, str(site.settings.file)) for id, key in site.settings.rulings.items()}
    library = Library(site)
    for page in (page for page in site.pages.values() if page.book.amends):
        # The list shortens as it is walked, but only after the place that has been reached.
        for at, line in enumerate(page.tokens):
            if is_amend(line):
                place = f"{page.book.folder / page.name}:{line_of(line)}"
                try:
                    line.meta["id"] = _id_of(library, page.book, line.meta["id"])
                    if line.meta["id"] in site.declarations.rulings:
                        _choose(site, line, place, readings)
                    else:
                        line.meta["amendments"] = list(_rows(page, line, _take_table(page, at + 1)))
                        amendments += line.meta["amendments"]
                except (LookupError, MistakeError) as error:
                    raise BuildError(f"{place}: {getattr(error, 'message', error.args[0])}") from error
    site.settings = replace(site.settings, rulings={id: key for id, (key, _) in readings.items()})
    return amendments


def _id_of(library: Library, layer: Book, named: str) -> str:
    """Return the id of a table or a ruling in a book under this layer. The name may leave the book's id out."""
    settings, found = library.site.settings, library.site.declarations
    beneath = [book for book in settings.books if book.id in settings.beneath(layer)]
    id = named if "." in named else f"{layer.amends}.{named}"
    known = [each for book in beneath for each in (*found.tables.of(book.id), *found.rulings.of(book.id))]
    if id in known:
        return id
    for book in filter(has_data, beneath):
        if book_of(id) == book.id and (source := library.find(id, book.id)):
            return library.id_of(source)
        known += library.sources(book.id)
    if book_of(id) in {book.id for book in settings.books if book not in beneath}:
        raise LookupError(f"{id} is not in {layer.amends}, which is the book that {layer.id} amends")
    raise LookupError(f"there is no table or ruling “{named}”.{nearest(id, known)} `tableside list` shows them all")


def _choose(site: Site, line: Token, place: str, readings: dict[str, tuple[str, str]]) -> None:
    id = line.meta["id"]
    ruling = site.declarations.rulings[id]
    try:
        line.meta["reading"] = ruling.named(line.meta["how"]).key
    except InputError:
        keys = [reading.key for reading in ruling]
        raise LookupError(f"end this line with {' or '.join(keys)}.{nearest(line.meta['how'], keys)}") from None
    if id in readings:
        raise LookupError(f"the ruling {id} is also made at {readings[id][1]}. Keep one of the two")
    readings[id] = line.meta["reading"], place


def _take_table(page: Page, start: int) -> Table:
    table = table_at(page.tokens[start]) if start < len(page.tokens) else None
    if not (table and table.printed):
        raise LookupError("a table must follow this line: a row of headings, a row such as |---|---|, then the rows")
    del page.tokens[start : end_of(page.tokens, start)]
    return table


def _rows(page: Page, line: Token, table: Table) -> Iterator[Amendment]:
    if (how := line.meta["how"].lower()) not in _WAYS:
        raise LookupError(f"after the table's id comes `add`, `remove` or nothing, not “{how}”.{nearest(how, _WAYS)}")
    (_, headings), *body = ((row[0].line, [cell.text for cell in row]) for row in table.printed)
    if repeated := [heading for heading in headings if heading and headings.count(heading) > 1]:
        raise LookupError(f"the column “{repeated[0]}” is given twice")
    if not (body := [row for row in body if any(row[1])]):
        raise LookupError("the table under this line has no rows")
    for number, cells in body:
        named = {heading: cell for heading, cell in zip(headings, cells, strict=False) if heading or cell}
        yield Amendment(
            line.meta["id"], _WAYS[how], named, table.notation.decimal, str(page.book.folder / page.name), number
        )
