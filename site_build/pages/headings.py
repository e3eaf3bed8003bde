"""Headings: their `{#anchor terms="…" aliases="…"}`, their anchors, and the sections that they open."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.faults import nearest
from site_build.model import Page, Section, Site
from site_build.pages.tokens import plain

_ATTRIBUTE = re.compile(r'#([\w.-]+)|(\w+)="([^"]*)"')
_ATTRIBUTES = re.compile(r'\{:? *((?:(?:#[\w.-]+|\w+="[^"]*") *)+)\}$')


def heading_attributes_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "heading_attributes", _lift_attributes)


def _lift_attributes(state: StateCore) -> None:
    for heading, words in pairwise(state.tokens):
        if heading.type == "heading_open" and (found := _ATTRIBUTES.search(words.content)):
            words.content = words.content[: found.start()].rstrip()
            heading.meta["given"] = {name or "#": fixed or value for fixed, name, value in _ATTRIBUTE.findall(found[1])}


def anchor_of(title: str) -> str:
    """As GitHub makes it."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") or "section"


def find_sections(site: Site) -> None:
    """Give each heading an anchor, and list the sections. Run again once steps have added or moved tokens."""
    site.headings.clear()
    for page in site.pages.values():
        starts = [place for place, token in enumerate(page.tokens) if token.type == "heading_open"]
        # Fixed anchors first, so that no heading takes another's by having the same words.
        for start in sorted(starts, key=lambda start: "#" not in page.tokens[start].meta.get("given", ())):
            if "id" not in page.tokens[start].attrs:
                _give_anchor(site, page, *page.tokens[start : start + 2])
        page.sections = [_section(page, page.tokens[start:end]) for start, end in pairwise([*starts, None])]
        for section in page.sections:
            if not section.generated:
                site.headings.setdefault(f"{page.book.id}.{section.anchor}", []).append(section)


def heading_for(site: Site, id: str) -> Section:
    """The one heading with this `book.anchor`; a fixed anchor beats one made from words. Raises LookupError."""
    found = site.headings.get(id, [])
    found = [section for section in found if section.is_fixed] or found
    if len(found) == 1:
        return found[0]
    if found:
        places = " and ".join(f"{section.page.name}:{section.line}" for section in found)
        raise LookupError(f"{id} could be the heading at {places}. Give one of them another {{#anchor}}")
    raise LookupError(f"no heading has the id {id}.{nearest(id, site.headings)}")


def _give_anchor(site: Site, page: Page, heading: Token, words: Token) -> None:
    given = heading.meta.get("given", {})
    line = heading.map[0] + 1 if heading.map else 1
    heading.attrs["id"] = anchor = page.claim(given.get("#") or anchor_of(plain([words])))
    if given.get("#", anchor) != anchor:
        site.report(page, line, "repeated-anchor", f"this page already has the anchor #{given['#']}")
    for name in sorted(given.keys() - {"#", "terms", "aliases"}):
        site.report(page, line, "unknown-attribute", f"a heading takes `terms` and `aliases`, not `{name}`")


def _section(page: Page, tokens: list[Token]) -> Section:
    heading, given = tokens[0], tokens[0].meta.get("given", {})

    def listed(name: str) -> tuple[str, ...]:
        return tuple(filter(None, map(str.strip, given.get(name, "").split(","))))

    return Section(
        page=page,
        anchor=str(heading.attrs["id"]),
        is_fixed="#" in given,
        title=plain(tokens[1:2]),
        level=int(heading.tag[1]),
        line=heading.map[0] + 1 if heading.map else 1,
        terms=listed("terms"),
        aliases=listed("aliases"),
        tokens=tokens[3:],
        generated=page.generated or heading.meta.get("generated", False),
    )
