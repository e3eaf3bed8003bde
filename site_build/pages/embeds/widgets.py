"""This module expands `::: calculator` and `::: calculators` into forms, each with its opening answer in it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from markdown_it.token import Token

from calculators.fields import Choice, Field, Filling, Flag, Record, Rows, flattened, nested
from calculators.markup import Links, fragments
from rules_core.errors import InputError, StruckError
from rules_core.names import book_of, slug
from site_build.model import Page, Site
from site_build.pages import templating
from site_build.pages.embeds.rulings import site_default
from site_build.pages.embeds.sheets import results_of, sides_of
from site_build.pages.linking.rules import rule_headings
from site_build.pages.parser import literal, parse_generated
from site_build.pages.tokens import markup
from site_build.project.python.calculator_checks import opening

MOST_JUMPS = 20
"""About this many links fill a phone's screen."""


def find_homes(site: Site) -> None:
    """Give each calculator a home: its first place in its own book, or else its first anywhere."""
    places = [
        (each, page, token.meta["kind"] != "calculator" or book_of(each) != page.book.id)
        for book in site.settings.books
        for page in site.pages_of(book)
        for token in page.tokens
        if token.type == "embed" and token.meta["kind"] in ("calculator", "calculators")
        for each in _named(site, page, token)
    ]
    for id, page, _ in sorted(places, key=lambda place: place[2]):
        site.homes.setdefault(id, (page, _anchor(id)))


def _named(site: Site, page: Page, token: Token) -> list[str]:
    id, declared = token.meta["id"], site.declarations.calculators
    if token.meta["kind"] == "calculators":
        return [each for each in declared.of(id or page.book.id) if f"calculator:{each}" not in site.withheld]
    return [id] if id in declared else []


def calculator(site: Site, page: Page, id: str, *, is_folded: bool = False) -> list[Token]:
    declared = site.declarations.calculators[id]
    book = next(each for each in site.settings.books if each.id == book_of(id))
    outcome = opening(declared, site.declarations, site.settings.rulings)
    filling = Filling(declared.language)
    with suppress(InputError):  # `opening` has told of it.
        filling.read(declared.form.fields, nested(declared.opens))
    page.packs.add(book.id)
    home, home_anchor = site.homes[id]
    html = templating.render(
        "calculator.html",
        calculator=declared,
        is_folded=is_folded,
        book=book,
        anchor=page.claim(_anchor(id)),
        home=None if home is page else page.href(f"{home.url}#{home_anchor}"),
        typed=as_typed(declared.form.fields, declared.opens),
        sides=sides_of(site, id),
        results=results_of(site, id),
        read_as=filling.read_as,
        defaults=[site_default(site, ruling) for ruling in declared.form.rulings.values()],
        html=fragments(outcome, Links(rule_headings(site), page.root, book.dice.names, book.lang)) if outcome else {},
    )
    return [markup(html, calculator=declared)]


def every_calculator(site: Site, page: Page, id: str) -> list[Token]:
    """Show a book's calculators by chapter, after a list to jump from. A long list is split among the chapters."""
    book = id or page.book.id
    declared = site.declarations.calculators
    chapters: dict[Page, list[str]] = {}
    for each, (home, _) in site.homes.items():
        if book_of(each) == book:
            chapters.setdefault(home, []).append(each)
    jumps = {home: [(_anchor(each), declared[each].title) for each in ids] for home, ids in chapters.items()}
    every = [jump for own in jumps.values() for jump in own]
    is_split = len(every) > MOST_JUMPS and len(chapters) > 1
    lists = {home: page.claim(f"calculators-{slug(home.title)}") for home in chapters if is_split}
    tokens = [_jumps([(anchor, home.title) for home, anchor in lists.items()] or every)]
    for home, ids in chapters.items():
        if is_split:
            tokens.append(markup(f'<div id="{lists[home]}"></div>'))
        if home is not page:
            tokens += parse_generated(f"## {literal(home.title)}", generated=True)
        if is_split and len(ids) > 1:
            tokens.append(_jumps(jumps[home]))
        tokens += [token for each in ids for token in calculator(site, page, each)]
    return tokens


def _jumps(jumps: Sequence[tuple[str, str]]) -> Token:
    return markup(templating.render("jumps.html", jumps=jumps))


def as_typed(fields: Sequence[Field], inputs: Mapping[str, object]) -> dict[str, str]:
    """Return the inputs by their controls' names, with each choice and flag spelt as its control has it."""
    typed = dict(flattened(nested(inputs)))
    for path, sent in typed.items():
        field = _field_at(fields, path.split("."))
        if isinstance(field, Choice | Flag) and sent.strip():
            with suppress(StruckError):
                value = field.read(sent, path, Filling())
                options = field.options if isinstance(field, Choice) else ()
                typed[path] = next((o.key for o in options if o.value is value), "" if options else str(value).lower())
    return typed


def _field_at(fields: Sequence[Field], path: Sequence[str]) -> Field | None:
    field = next((field for field in fields if path and field.name == path[0]), None)
    return _field_at(field.fields, path[2 if isinstance(field, Rows) else 1 :]) if isinstance(field, Record) else field


def _anchor(id: str) -> str:
    return f"calculator-{id.replace('.', '-')}"
