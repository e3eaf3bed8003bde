"""This module expands `::: sheet` into a form, which shows a blank character until the script opens another."""

from markdown_it.token import Token

from calculators.markup import Links
from calculators.sheets import Counter
from calculators.sheets.markup import sample_inputs, shown
from rules_core.names import book_of
from site_build.model import Page, Site, sheet_pack
from site_build.pages import templating
from site_build.pages.embeds.rulings import site_default
from site_build.pages.linking.rules import sheet_headings
from site_build.pages.tokens import markup


def sheet(site: Site, page: Page, id: str) -> list[Token]:
    declared, book = site.declarations.sheets[id], book_of(id)
    if id in site.sheet_homes or page in site.sheet_homes.values():
        raise LookupError("a sheet is embedded once, and a page holds one sheet: its address names the character")
    site.sheet_homes[id] = page
    page.packs |= {book, sheet_pack(book)}
    blank = shown(declared, {}, site.settings.rulings, Links(sheet_headings(site, book), page.root))
    html = templating.render(
        "sheet.html",
        sheet=declared,
        book=next(each for each in site.settings.books if each.id == book),
        anchor=page.claim(f"sheet-{id.replace('.', '-')}"),
        library=page.href(site.url_of(site.tool_path("characters"))),
        samples={key: sample_inputs(declared, key) for key in declared.samples},
        defaults=[site_default(site, ruling) for ruling in declared.rulings],
        html=blank["html"],
        read_as=blank["read_as"],
    )
    return [markup(html)]


def sides_of(site: Site, calculator: str) -> list[tuple[str, list[str]]]:
    """Return each side of a calculator that a character can fill, and the sheets that can fill it."""
    sides: dict[str, list[str]] = {}
    for id, sheet in site.declarations.sheets.of(book_of(calculator)).items():
        for fill in sheet.sides(calculator):
            sides.setdefault(fill.side, []).append(id)
    return list(sides.items())


def results_of(site: Site, calculator: str) -> list[tuple[Counter, str]]:
    """Return each counter that one of a calculator's values can be applied to, and that value's name."""
    sheet = next(iter(site.declarations.sheets.of(book_of(calculator)).values()), None)
    counters = sheet.fight.counters if sheet else ()
    return [(counter, counter.results[calculator]) for counter in counters if calculator in counter.results]
