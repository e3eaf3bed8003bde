"""This module holds the step that shows each house rule in a box under the heading of the rule that it changes.

Previews, pins and search all meet it there.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from calculators.layers import Amendment
from rules_core.names import book_of
from site_build.model import HouseRule, Page, Section, Site
from site_build.pages.embeds.amendments import badge, edits_of
from site_build.pages.house_rules.amend_lines import is_amend
from site_build.pages.house_rules.links import mark_links
from site_build.pages.house_rules.sections import VERBS, end_of_rule
from site_build.pages.tokens import borrowed, end_of, inline, link, markup, text

_ONCE = ("sheet", "errata", "contents", "calculators")
"""These embeds belong to their own page, and are left out of a copy."""


def show_beside(site: Site) -> None:
    boxes: dict[Section, list[Token]] = {}
    for house in site.house_rules:
        for rule in house.rules:
            boxes.setdefault(rule, []).extend(_box(house, house.body, house.how))
        # A figure is also quoted in the prose of its own rule, and a ruling stands in a section.
        elsewhere: dict[Section, list[Token]] = {}
        for line in filter(is_amend, house.body):
            for rule, amendments in _concerned(site, line).items():
                if rule not in house.rules:
                    part = line.copy(meta=line.meta | {"amendments": amendments})
                    elsewhere.setdefault(rule, []).append(part)
        for rule, lines in elsewhere.items():
            boxes.setdefault(rule, []).extend(_box(house, lines, "add"))
    if site.house_rules:
        mark_links(site, {*boxes, *_with_changed_tables(site)})
    headings = {house.section: inline(*says_what(house)) for house in site.house_rules if house.rules}
    taken = {rule: house.how for house in site.house_rules for rule in house.rules if house.how != "add"}
    for page in {section.page for section in (*boxes, *headings)}:
        starts = [place for place, token in enumerate(page.tokens) if token.type == "heading_open"]
        for section, start in reversed(list(zip(page.sections, starts, strict=True))):
            if section in taken:
                _fold(page, start, taken[section])
            page.tokens[start + 3 : start + 3] = [*boxes.get(section, ()), *filter(None, [headings.get(section)])]


def _with_changed_tables(site: Site) -> Iterator[Section]:
    changed = {line.meta["id"] for house in site.house_rules for line in filter(is_amend, house.body)}
    for section in (section for page in site.pages.values() for section in page.sections):
        if any(token.type == "embed" and token.meta.get("id") in changed for token in section.tokens):
            yield section


def says_what(house: HouseRule) -> Iterator[Token]:
    """Yield a line such as “House rule. This replaces Flight.”"""
    yield from (markup('<p class="ts-house-head">'), *badge(), text(f"This {VERBS[house.how]} "))
    for place, rule in enumerate(house.rules):
        if place:
            yield text(", ")
        yield from link(rule.page, rule.anchor, text(rule.title))
    yield from (text("."), markup("</p>"))


def copied(tokens: Sequence[Token], source: Page) -> list[Token]:
    return borrowed((each for each in tokens if each.type != "embed" or each.meta["kind"] not in _ONCE), source)


def _box(house: HouseRule, body: Sequence[Token], how: str) -> list[Token]:
    section = house.section
    says = {"add": "", "replace": ", in place of the book's rule", "strike": ": this rule is struck out"}[how]
    title = link(section.page, section.anchor, text(section.title))
    head = inline(markup('<p class="ts-house-head">'), *badge(), *title, text(says), markup("</p>"))
    tokens = copied([head, *body], section.page)
    for token in tokens:
        token.meta["house"] = True
    return [Token("house_open", "div", 1, attrs={"class": "ts-house"}), *tokens, Token("house_close", "div", -1)]


def _concerned(site: Site, line: Token) -> dict[Section, list[Amendment]]:
    """Return the sections that state what this line changes, other than those that show its table."""
    id = line.meta["id"]
    sections = [each for page in site.pages.values() if page.book.id == book_of(id) for each in page.sections]

    def embedding(kind: str) -> list[Section]:
        wanted = ("embed", kind, id)
        return [
            each
            for each in sections
            if any((t.type, t.meta.get("kind"), t.meta.get("id")) == wanted for t in each.tokens)
        ]

    if "reading" in line.meta:
        return {section: [] for section in embedding("ruling")}
    if (table := site.declarations.tables.get(id)) is None:
        return {}
    found: dict[Section, list[Amendment]] = {}
    showing = embedding("table")
    for amendment, edit, _ in edits_of(site, line.meta["amendments"]):
        first_cell = str(next(iter(table.columns.values()))(table[edit.name])) if edit.how != "add" else ""
        rule = re.search(r"\]\(rule:(\S+)\)", first_cell)
        if rule and rule[1] in site.headings and (section := site.headings[rule[1]][0]) not in showing:
            own = found.setdefault(section, [])
            if amendment not in own:
                own.append(amendment)
    return found


def _fold(page: Page, start: int, how: str) -> None:
    """Put the book's words a tap away. A rule that is only replaced keeps its tables and calculators in view."""
    end = end_of_rule(page.tokens, start + 3)
    kept = ("sheet",) if how == "strike" else ("sheet", "table", "calculator")
    folded: list[Token] = []
    shown: list[Token] = []
    at = start + 3
    while at < end:
        block = page.tokens[at : (at := end_of(page.tokens, at))]
        (shown if block[0].type == "embed" and block[0].meta["kind"] in kept else folded).extend(block)
    opening = Token("original_open", "details", 1, attrs={"class": "ts-note ts-original"})
    fold = [opening, markup("<summary>The book's rule</summary>"), *folded, Token("original_close", "details", -1)]
    page.tokens[start + 3 : end] = [*(fold if folded else ()), *shown]
    if how == "strike":
        page.tokens[start].attrJoin("class", "ts-struck")
