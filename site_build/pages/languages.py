"""This module holds the step that gives each book's calculators its language, and checks each page's `lang`."""

from itertools import product

from calculators.language import Language
from rules_core import InputError
from rules_core.dice.notation.languages import decimal_mark
from site_build.model import Site
from site_build.project.languages import language


def apply_languages(site: Site) -> None:
    for book, found in product(site.settings.books, filter(None, (site.declarations, site.declarations.printed))):
        for id in found.calculators.of(book.id):
            own = Language(book.lang and decimal_mark(book.lang), book.dice.names)
            found.calculators[id] = found.calculators[id].in_language(own)
    for page in site.pages.values():
        try:
            language(page.meta.get("lang"))
        except InputError as error:
            site.report(page, 1, "front-matter", f"`lang`: {error}", is_error=False)
