"""This module expands `::: table` for a table in a book's Python, into the tokens that a written one would have."""

from collections.abc import Iterable

from markdown_it.token import Token

from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.pages.embeds.amendments import marked_table
from site_build.pages.parser import parse_generated
from site_build.project.python.declarations import blame


def table(site: Site, page: Page, id: str) -> list[Token]:
    declared = site.declarations.tables[id]
    try:
        cells = declared.cells()
    except Exception as error:
        raise BuildError(blame(error, str(site.declarations.tables.places[id]))) from error
    tokens = parse_generated("\n".join(map(_line, [declared.columns, ["-"] * len(declared.columns), *cells])))
    tokens[0].meta["declared"] = declared
    return tokens


def amended_table(site: Site, page: Page, id: str) -> list[Token]:
    """Return the table, with a mark on each cell that house rules have changed."""
    tokens, printed = table(site, page, id), site.declarations.printed
    if not printed or id not in printed.tables:
        return tokens
    ours, books = ([list(each.columns), *each.cells()] for each in (site.declarations.tables[id], printed.tables[id]))
    sources = [id, *(each.id for each in site.declarations.tables[id].drawn_from or ())]
    return marked_table(site, tokens, sources, ours, books)


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"
