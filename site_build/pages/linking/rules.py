"""This module finds the headings to which a calculator's working and a sheet's figures link."""

from collections.abc import Collection

from rules_core.names import book_of
from site_build.faults import Fault
from site_build.model import Site
from site_build.pages.headings import heading_for


def check_rules(site: Site) -> None:
    """Report each declared rule that does not name exactly one heading."""
    for id, place in site.declarations.rules.places.items():
        try:
            if id not in site.withheld:
                heading_for(site, id)
        except LookupError as error:
            site.faults.append(Fault(str(place.file), place.line, "unknown-id", error.args[0]))


def rule_headings(site: Site, books: Collection[str] = ()) -> dict[str, tuple[str, str]]:
    """Return the address and title of each rule's heading, in these books or in all."""
    headings = {id: heading for id, heading in site.cited.items() if not books or book_of(id) in books}
    for id in (*site.declarations.rules, *(f"{book.id}.gaps" for book in site.settings.books)):
        if id in site.headings and (not books or book_of(id) in books):
            section = max(site.headings[id], key=lambda section: section.is_fixed)
            headings[id] = (section.url, section.title)
    # A house rule that is only words changes no figure, so an answer that applies its rule says so.
    for house in site.house_rules:
        if not any(token.meta.get("kind") == "amend" for token in house.body):
            for rule in (rule for rule in house.rules if not books or rule.page.book.id in books):
                headings[f"house:{rule.page.book.id}.{rule.anchor}"] = (house.section.url, house.section.title)
    return headings


def sheet_headings(site: Site, book: str, books: Collection[str] = ()) -> dict[str, tuple[str, str]]:
    """Return the rules' headings together with the book's calculators, to which a sheet links too."""
    homes = {id: site.homes[id] for id in site.declarations.calculators.of(book) if id in site.homes}
    return rule_headings(site, books) | {
        f"calculator:{id}": (f"{page.url}#{anchor}", "") for id, (page, anchor) in homes.items()
    }
