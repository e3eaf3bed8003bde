"""This module holds the step that lists each book's creatures, and wraps each in `<ts-creature>` with its Add to fight.

A creature is a `statblock` fence, front matter that says `statblock: true`, or a section of the pages that `creatures`
names which gives the first counter. The creatures of a layer of house rules join those of the book that it amends.
"""

import json
from collections.abc import Iterator, Sequence
from typing import NamedTuple
from urllib.parse import quote

from markdown_it.token import Token

from site_build.model import Bestiary, Creature, Page, Section, Site
from site_build.pages.creatures.figures import Figure, figure_for, names, whole_number
from site_build.pages.creatures.sections import Entry, entries_of, lookalikes
from site_build.pages.creatures.setting import setting_of
from site_build.pages.headings import anchor_of
from site_build.pages.notation import Notation, notation_of
from site_build.pages.syntax.stat_blocks import figures_in, is_creature
from site_build.pages.tokens import end_of, line_of, markup
from site_build.project.creatures import Creatures, counter_name
from site_build.project.settings import Book

_BAR = '<div class="ts-join"><button type="button" class="ts-button" data-once>Add to fight</button></div>\n'


class _Fight(NamedTuple):
    """This is the book whose fight some creatures join, and its bestiary."""

    book: Book
    bestiary: Bestiary


class _Reading(NamedTuple):
    """This is what a creature's text gives for each label, and its bonus to initiative if it has one."""

    name: str
    figures: dict[str, Figure | None]
    bonus: int | None


def find_creatures(site: Site) -> None:
    fights: dict[str, _Fight] = {}
    has_setting: set[str] = set()
    for book in sorted(site.settings.books, key=lambda book: len(site.settings.beneath(book))):
        settings, named = setting_of(site, book)
        fight = fights[book.id] = _fight_for(site, book, settings, fights.get(book.amends))
        # A layer that names no pages has its creatures wherever they are, if the book beneath has any under headings.
        is_inherited = not settings and book.amends in has_setting
        if settings or is_inherited:
            has_setting.add(book.id)
        count = len(fight.bestiary.creatures)
        entries: list[tuple[Entry, Notation]] = []
        label = fight.bestiary.settings.counters[0]
        for page in site.pages_of(book):
            if is_creature(page.meta) and not any(token.type == "statblock_open" for token in page.tokens):
                _wrap_front_matter(site, page, fight)
            elif page in named or (is_inherited and not page.generated):
                found = list(entries_of(page, label, notation_of(page), only_sure=is_inherited))
                entries += [(entry, notation_of(page)) for entry in found if not _fences_in(entry)]
                _wrap_sections(site, page, fight, found)
            _mark_stat_blocks(site, page, fight)
        for section, name, *_ in lookalikes(entries, label):
            message = f"{name.title} looks like a creature, but gives no figure for {label}, so it cannot join a fight"
            site.report(section.page, section.line, "creature", message, is_error=False)
        if len(fight.bestiary.creatures) > count:
            site.bestiaries[fight.book.id] = fight.bestiary
            if fight.book is not book:
                # Format 2 saved fights under layers' ids, so the layer keeps a tracker with its own counters.
                site.bestiaries[book.id] = _fight_for(site, book, settings, None).bestiary
        elif named:
            message = f"no section of the pages in `creatures` gives a figure for {fight.bestiary.settings.counters[0]}"
            site.report(min(named, key=lambda page: page.name), 1, "creature", message)


def _fight_for(site: Site, book: Book, settings: Creatures | None, beneath: _Fight | None) -> _Fight:
    """Return the fight of the book beneath a layer, unless the layer has a sheet, counters or initiative of its own."""
    sheets, settings = site.declarations.sheets.of(book.id).values(), settings or Creatures()
    has_fight = beneath and (beneath.bestiary.creatures or site.declarations.sheets.of(beneath.book.id))
    if beneath and has_fight and not sheets and _agrees(settings, beneath.bestiary.settings):
        return beneath
    # Where the book's sheets count the same thing as a label does, it is the same counter.
    counted = [each for sheet in sheets for each in sheet.fight.counters]
    counters = {
        next((each.name for each in counted if names(label, each.label) or names(label, each.name)), None)
        or counter_name(label): label
        for label in settings.counters
    }
    return _Fight(book, Bestiary(settings, counters))


def _agrees(layer: Creatures, book: Creatures) -> bool:
    """Say whether whatever a layer sets is as its book has it. It may list only the first of the book's counters."""
    are_alike = len(layer.counters) <= len(book.counters) and all(map(names, layer.counters, book.counters))
    if "counters" in layer.given and not are_alike:
        return False
    return "initiative" not in layer.given or (layer.initiative, layer.bonus) == (book.initiative, book.bonus)


def _fences_in(entry: Entry) -> list[str]:
    """Return the name in each of a section's `statblock` fences."""
    return [token.meta["name"].casefold() for token in entry.section.tokens if token.type == "statblock_open"]


def _wrap_sections(site: Site, page: Page, fight: _Fight, entries: Sequence[Entry]) -> None:
    openings: dict[str, Token] = {}
    notation = notation_of(page)
    for entry in entries:
        # A fence is its section's creature, unless it names another and the section has figures of its own.
        name, fences = entry.named.title, _fences_in(entry)
        if entry.is_creature and not (name.casefold() in fences or "" in fences):
            figures = {label: figure_for(label, entry.lines, notation, name) for label in _labels(fight.bestiary)}
            bonus = figures.get(fight.bestiary.settings.bonus)
            reading = _Reading(name, figures, bonus.modifier if bonus else None)
            openings[entry.section.anchor] = _enlisted(site, entry.section, entry.named.url, fight, reading)
    page.tokens = list(_wrapped(page.tokens, openings))


def _wrap_front_matter(site: Site, page: Page, fight: _Fight) -> None:
    """Make a creature of a page whose figures are in its front matter, which is shown under its title."""
    name, first = page.meta.get("name"), page.sections[0]
    name = name if name and isinstance(name, str) else page.title
    reading = _read_fields(name, figures_in(page.meta), fight.bestiary, notation_of(page))
    page.tokens = list(_wrapped(page.tokens, {first.anchor: _enlisted(site, first, first.url, fight, reading)}))


def _enlisted(site: Site, section: Section, address: str, fight: _Fight, reading: _Reading) -> Token:
    """Add a section's creature to its bestiary, and return the token that opens it."""
    _report_blanks(site, section.page, section.line, fight, reading)
    creature = _creature(reading, address, fight.bestiary)
    fight.bestiary.creatures.append(creature)
    return Token("creature_open", "ts-creature", 1, attrs=_attributes(fight, creature, notation_of(section.page)))


def _wrapped(tokens: list[Token], openings: dict[str, Token]) -> Iterator[Token]:
    """Put each opening after its heading, round the whole blocks from there to the next heading."""
    place = 0
    while place < len(tokens):
        opening = tokens[place].type == "heading_open" and openings.get(str(tokens[place].attrs.get("id")))
        start = end = place + (3 if opening else 1)
        yield from tokens[place:start]
        while opening and end < len(tokens) and tokens[end].nesting >= 0:
            block = tokens[end : end_of(tokens, end)]
            if any(
                each.type.startswith(("heading", "footnote_block")) or "ts-backlinks" in each.content for each in block
            ):
                break
            end += len(block)
        if opening:
            yield from (opening, markup(_BAR), *tokens[start:end], Token("creature_close", "ts-creature", -1))
        place = end


def _mark_stat_blocks(site: Site, page: Page, fight: _Fight) -> None:
    starts = [place for place, token in enumerate(page.tokens) if token.type == "statblock_open"]
    for start in starts:
        opening, end = page.tokens[start], end_of(page.tokens, start)
        name, notation = opening.meta["name"] or page.title, notation_of(opening.meta.get("source", page))
        opening.attrs["id"] = anchor = page.claim(f"creature-{anchor_of(name)}")
        reading = _read_fields(name, opening.meta["figures"], fight.bestiary, notation)
        creature = _creature(reading, f"{page.url}#{quote(anchor)}", fight.bestiary)
        opening.attrs |= _attributes(fight, creature, notation)
        page.tokens[start + 1 : end] = [
            markup(_BAR) if token.type == "statblock_bar" else token for token in page.tokens[start + 1 : end]
        ]
        if "source" not in opening.meta:
            fight.bestiary.creatures.append(creature)
            _report_blanks(site, page, line_of(opening), fight, reading)


def _labels(bestiary: Bestiary) -> list[str]:
    return [*bestiary.counters.values(), *filter(None, [bestiary.settings.bonus])]


def _read_fields(name: str, fields: Sequence[tuple[str, str]], bestiary: Bestiary, notation: Notation) -> _Reading:
    """Read a stat block's labels and values. A label's own field counts before any mention of it in another."""
    figures = {}
    for label in (*_labels(bestiary), "HP"):
        own = [(key, value) for key, value in fields if names(label, key)]
        figures[label] = figure_for(label, [f"{key}: {value}" for key, value in own or fields], notation, name)
    figure = figures.get(bestiary.settings.bonus)
    bonus = figure.modifier if figure else None
    # The plugin's own keys for initiative hold a bonus, with or without its sign.
    if figure and bonus is None and names("initiative", bestiary.settings.bonus):
        bonus = figure.number
    modifier = whole_number(dict(fields).get("Modifier", ""), notation)
    return _Reading(name, figures, bonus if modifier is None else modifier)


def _creature(reading: _Reading, address: str, bestiary: Bestiary) -> Creature:
    counters = {
        counter: full
        for counter, label in bestiary.counters.items()
        if (figure := reading.figures[label]) and (full := figure.starts_at) is not None
    }
    return Creature(reading.name, address, counters, reading.bonus or 0)


def _report_blanks(site: Site, page: Page, line: int, fight: _Fight, reading: _Reading) -> None:
    """Report, in one fault, all that a creature will lack in a fight."""
    labels, bonus = fight.bestiary.counters.values(), fight.bestiary.settings.bonus
    lacks = []
    for label in labels:
        if not (figure := reading.figures[label]):
            lacks.append(f"{label} is left blank, since it gives none")
        elif not figure.written:
            lacks.append(f"{label} is left blank, since no one figure is plainly its own")
        elif figure.starts_at is None:
            lacks.append(f"{label} is left blank, since “{figure.written}” is not one whole number or roll")
    if reading.figures.get("HP") and not any(names("HP", label) for label in (*labels, bonus)):
        lacks.append(f"its `hp` is not used, since the book's counters are {', '.join(labels)}")
    # A book with a sheet keeps its own turn order.
    if bonus and reading.bonus is None and not site.declarations.sheets.of(fight.book.id):
        lacks.append(f"it adds nothing to initiative, since it gives no one bonus such as “{bonus} +2”")
    if lacks:
        site.report(page, line, "creature", f"{reading.name}: {'; '.join(lacks)}", is_error=False)


def creature_facts(creature: Creature, notation: Notation) -> dict[str, object]:
    """Return what the browser needs in order to add a creature, whose dice are as its own page writes them."""
    facts = creature._asdict()
    if notation.dialect:
        facts["dialect"] = notation.dialect.names
    return facts


def _attributes(fight: _Fight, creature: Creature, notation: Notation) -> dict[str, str | int | float]:
    facts = json.dumps(creature_facts(creature, notation), ensure_ascii=False)
    return {"name": creature.name, "data-book": fight.book.id, "data-creature": facts}
