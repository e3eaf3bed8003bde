"""This module makes the page that lists all that house rules change in a book, to hand to a new player."""

from markdown_it.token import Token

from rules_core.names import book_of
from site_build.model import Site
from site_build.pages.house_rules.amend_lines import is_amend
from site_build.pages.house_rules.boxes import copied, says_what
from site_build.pages.parser import literal, parse_generated
from site_build.pages.reading.books import add_page
from site_build.pages.tokens import inline, link, markup, text
from site_build.project.settings import Book


def add_change_lists(site: Site) -> None:
    """Add the page for each amended book. Several layers over one book share a page, in the last of them."""
    layers: dict[str, list[Book]] = {}
    for book in (book for book in site.settings.books if book.amends):
        layers.setdefault(site.settings.beneath(book)[-1], []).append(book)
    for base in (book for book in site.settings.books if book.id in layers):
        home = layers[base.id][-1]
        tokens = parse_generated(f"# Changes to {literal(base.title)}")
        tokens += _changes(site, base, layers[base.id]) or parse_generated("Nothing is changed yet.")
        page = add_page(site, home, "changes.md", tokens, generated=True)
        site.covers[home.id].children.insert(0, page)


def _changes(site: Site, base: Book, layers: list[Book]) -> list[Token]:
    listed = [house for house in site.house_rules if house.section.page.book in layers]
    tokens: list[Token] = []
    for house in listed:
        tokens += parse_generated(f"## {literal(house.section.title)}")
        if house.rules:
            tokens.append(inline(*says_what(house)))
        tokens += copied(house.body, house.section.page)
    made = {line.meta["id"] for house in listed for line in filter(is_amend, house.body)}
    if settled := [(id, key) for id, key in site.settings.rulings.items() if book_of(id) == base.id and id not in made]:
        tokens += parse_generated("## Rulings")
        tokens += [Token("embed", "", 0, meta={"kind": "amend", "id": id, "reading": key}) for id, key in settled]
    told = {id(token) for house in listed for token in house.body}
    others = [
        section
        for book in layers
        for page in site.pages_of(book)
        for section in page.sections
        if section.level > 1 and section.tokens and id(section.tokens[0]) not in told and not page.generated
    ]
    if others:
        items = [
            inline(markup("<li>"), *link(each.page, each.anchor, text(each.title)), markup("</li>")) for each in others
        ]
        tokens += [*parse_generated("## New rules"), markup("<ul>"), *items, markup("</ul>")]
    return tokens
