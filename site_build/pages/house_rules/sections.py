"""This module holds the step that finds each house rule: a section of a layer, and the rules that it changes."""

from collections.abc import Sequence

from markdown_it.token import Token

from rules_core.names import book_of
from site_build.model import HouseRule, Section, Site
from site_build.pages.headings import find_sections, heading_for
from site_build.pages.house_rules.amend_lines import is_amend
from site_build.pages.tokens import inline, text

VERBS = {"add": "adds to", "replace": "replaces", "strike": "strikes out"}


def find_house_rules(site: Site) -> None:
    """Fill in `site.house_rules`: the sections marked `amends`, and any others that hold an `::: amend`."""
    if site.settings.amended:
        find_sections(site)
    for book in site.settings.books:
        for page in site.pages_of(book):
            covered: set[int] = set()
            for place, section in enumerate(page.sections):
                if {"amends", "how"} & section.settings.keys():
                    body = _with_subsections(page.sections[place:])
                    covered |= set(map(id, body))
                    _add(site, section, body)
                elif any(is_amend(token) and id(token) not in covered for token in section.tokens):
                    site.house_rules.append(HouseRule(section, section.tokens, (), "add"))


def _with_subsections(sections: Sequence[Section]) -> list[Token]:
    body = list(sections[0].tokens)
    for section in sections[1:]:
        if section.level <= sections[0].level or "amends" in section.settings:
            break
        body += [Token("paragraph_open", "p", 1, attrs={"class": "ts-caption"}), inline(text(section.title))]
        body += [Token("paragraph_close", "p", -1), *section.tokens]
    # What follows the last heading of a page, or closes a box that holds the heading, is not part of the rule.
    return body[: end_of_rule(body, 0)]


def _add(site: Site, section: Section, body: list[Token]) -> None:
    page, how = section.page, section.settings.get("how", "add").lower()
    ids = [id.strip() for id in section.settings.get("amends", "").split(",")]
    try:
        if not page.book.amends:
            raise LookupError(
                f"{page.book.id} amends no book. Give it `amends: {book_of(ids[0]) or 'BOOK'}` in its settings"
            )
        if how not in VERBS:
            raise LookupError(f"`how` can be add, replace or strike, not “{how}”")
        if not all(ids):
            raise LookupError('name the rule that this changes: amends="book.anchor"')
        rules = tuple(heading_for(site, id if "." in id else f"{page.book.amends}.{id}") for id in dict.fromkeys(ids))
        for rule in rules:
            if rule.page.book.id not in site.settings.beneath(page.book):
                raise LookupError(
                    f"“{rule.title}” is not in {page.book.amends}, which is the book that this one amends"
                )
            rival = next((each for each in site.house_rules if rule in each.rules and each.how != "add"), None)
            if rival and how != "add":
                place = f"{rival.section.page.book.folder / rival.section.page.name}:{rival.section.line}"
                raise LookupError(f"{place} also {VERBS[rival.how]} “{rule.title}”. Keep one of the two")
    except LookupError as error:
        site.report(page, section.line, "house-rule", error.args[0])
    else:
        site.house_rules.append(HouseRule(section, body, rules, how))


def end_of_rule(tokens: Sequence[Token], start: int) -> int:
    """Return the place just after the last whole block before the next heading."""
    end, depth = start, 0
    for place in range(start, len(tokens)):
        depth += tokens[place].nesting
        if depth < 0 or tokens[place].type in ("heading_open", "footnote_block_open"):
            break
        end = end if depth else place + 1
    return end
