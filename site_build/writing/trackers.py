"""This module finds the books that have a fight tracker. One with creatures and no sheet gets the plain tracker."""

from collections.abc import Iterator
from typing import NamedTuple

from calculators.sheets import Counter, Sheet, plain_tracker
from site_build.built import SheetKind
from site_build.model import Creature, Site
from site_build.pages.creatures.bestiaries import creature_facts
from site_build.pages.notation import notation_of
from site_build.project.settings import Book

_PLAIN_PACK = "_tracker"


class Tracker(NamedTuple):
    """A tracker is what the Fight page shows for one book."""

    book: Book
    sheet: Sheet
    counters: list[Counter]
    """These are the sheet's counters, and then any more that the creatures have."""
    creatures: list[dict[str, object]]
    is_on_offer: bool = True
    """This is false for a layer whose creatures join another book's fight. It shows only a fight that was saved."""


def trackers(site: Site) -> Iterator[Tracker]:
    for book in site.settings.books:
        sheets, bestiary = list(site.declarations.sheets.of(book.id).values()), site.bestiaries.get(book.id)
        if not bestiary:
            yield from (Tracker(book, sheet, list(sheet.fight.counters), []) for sheet in sheets[:1])
            continue
        sheet = sheets[0] if sheets else plain_tracker.tracker(book.id, bestiary.settings.initiative)
        counted = {each.name for each in sheet.fight.counters}
        more = [Counter(name, label) for name, label in bestiary.counters.items() if name not in counted]
        creatures = _listed(site, bestiary.creatures)
        yield Tracker(book, sheet, [*sheet.fight.counters, *more], creatures, is_on_offer=bool(sheets or creatures))


def ship_plain_trackers(site: Site) -> dict[str, SheetKind]:
    """Add the plain trackers' Python to the site, and return what the site's script must know of each."""
    kinds: dict[str, SheetKind] = {}
    for book, bestiary in site.bestiaries.items():
        if not site.declarations.sheets.of(book):
            dice = bestiary.settings.initiative
            site.packs[_PLAIN_PACK].modules.add(plain_tracker.__name__)
            site.packs[book].modules |= set()  # The book's own pack holds its index.
            kinds[plain_tracker.tracker(book, dice).id] = {
                "title": "",
                "url": "",
                "packs": [book, _PLAIN_PACK],
                "samples": [],
                "rulings": {},
                "asks": {"op": "plain-tracker", "initiative": dice},
            }
    return kinds


def _listed(site: Site, creatures: list[Creature]) -> list[dict[str, object]]:
    """Return the creatures as the Fight page lists them. Namesakes are told apart by their pages' titles."""
    pages = {page.url: page for page in site.pages.values()}
    counts: dict[str, int] = {}
    for each in creatures:
        counts[each.name] = counts.get(each.name, 0) + 1
    listed = []
    for each in creatures:
        page = pages[each.address.partition("#")[0]]
        facts = creature_facts(each, notation_of(page))
        if counts[each.name] > 1:
            facts["page"] = page.title
        listed.append(facts)
    return listed
