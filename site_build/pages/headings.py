"""This module reads a heading's `{#anchor terms="…" aliases="…"}`, gives it an anchor, and finds its section."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.faults import nearest
from site_build.model import Page, Section, Site
from site_build.pages.linking.finder import aliases_of
from site_build.pages.syntax.attributes import ATTRIBUTES, read_attributes
from site_build.pages.tokens import plain, with_children

_SETTINGS = {"#", "terms", "aliases", "amends", "how"}


def heading_attributes_plugin(markdown: MarkdownIt) -> None:
    markdown.core.ruler.before("inline", "heading_attributes", _lift_attributes)


def _lift_attributes(state: StateCore) -> None:
    """Move the attributes that end each heading into its `meta["given"]`, and drop the headings that have no words."""
    empty: set[int] = set()
    for place, (heading, words) in enumerate(pairwise(state.tokens)):
        if heading.type != "heading_open":
            continue
        if found := ATTRIBUTES.fullmatch(words.content, max(0, words.content.rfind("{"))):
            words.content = words.content[: found.start()].rstrip()
            heading.meta["given"] = heading.meta.get("given", {}) | read_attributes(found[1])
        if not words.content.strip("* "):  # Google Docs exports a blank line in a heading's style as a heading.
            empty |= {place, place + 1, place + 2}
    if empty:
        state.tokens = [token for place, token in enumerate(state.tokens) if place not in empty]


def anchor_of(title: str) -> str:
    """Return the anchor that GitHub would make from a heading's words."""
    return re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") or "section"


def find_sections(site: Site) -> None:
    """Give each heading an anchor, and list the sections. Run again once steps have added or moved tokens."""
    site.headings.clear()
    for page in site.pages.values():
        starts = give_anchors(site, page)
        page.sections = [_section(page, page.tokens[start:end]) for start, end in pairwise([*starts, None])]
        for section in page.sections:
            if not section.generated:
                site.headings.setdefault(f"{page.book.id}.{section.anchor}", []).append(section)


def give_anchors(site: Site, page: Page) -> list[int]:
    """Give an anchor to each heading of a page that lacks one, and return the places of all its headings.

    Until the page has sections, this also claims the anchors that its author gave to other tokens.
    """
    tokens = page.tokens
    starts = [place for place, token in enumerate(tokens) if token.type == "heading_open"]
    for start in sorted(starts, key=lambda place: _turn_to_claim(tokens[place])):
        if "id" not in tokens[start].attrs:
            _give_anchor(site, page, *tokens[start : start + 2])
    if not page.sections:
        _claim_other_anchors(page)
    return starts


def _claim_other_anchors(page: Page) -> None:
    """Claim the anchors that a page's author gave to tokens that are not headings."""
    for token in with_children(page.tokens):
        if token.meta:
            page.anchors.update(token.meta.get("anchors", ()))
            if (anchor := token.meta.pop("anchor", "").removeprefix("__")) and anchor not in page.anchors:
                token.attrs["id"] = page.claim(anchor)


def _turn_to_claim(heading: Token) -> tuple[bool, ...]:
    """Return a key that sorts headings into the order in which they claim their anchors.

    Fixed anchors come first, so that no heading takes another's by having the same words. Secret headings follow the
    public ones, which so have the same anchors in both editions. Generated headings come last.
    """
    return "#" not in heading.meta.get("given", ()), not heading.map, "is_secret" in heading.meta


def heading_for(site: Site, id: str) -> Section:
    """Return the one section whose id is this `book.anchor`. Raises LookupError.

    A fixed anchor beats one that was made from a heading's words.
    """
    found = site.headings.get(id, [])
    found = [section for section in found if section.is_fixed] or found
    if len(found) == 1:
        return found[0]
    if found:
        places = " and ".join(f"{section.page.name}:{section.line}" for section in found)
        raise LookupError(f"{id} could be the heading at {places}. Give one of them another {{#anchor}}")
    raise LookupError(f"no heading has the id {id}.{nearest(id, site.headings)}")


def _give_anchor(site: Site, page: Page, heading: Token, words: Token) -> None:
    """Claim one heading's anchor, and apply or report its other attributes."""
    given = heading.meta.get("given", {})
    line = heading.map[0] + 1 if heading.map else 1
    # The theme's script finds its parts by ids such as __config.
    wanted = (given.get("#") or anchor_of(heading.meta.get("public_words") or plain([words]))).lstrip("_") or "section"
    heading.attrs["id"] = anchor = page.claim(wanted)
    if "#" in given and wanted != anchor:
        site.report(page, line, "repeated-anchor", f"this page already has the anchor #{given['#']}")
    for name in sorted(given.keys() - _SETTINGS):
        if name != "class" and not name.startswith("data-"):
            site.report(
                page, line, "unknown-attribute", f"a heading takes `terms`, `aliases` and `amends`, not `{name}`"
            )
        elif not page.book.is_plain:
            heading.attrs[name] = given[name]


def _section(page: Page, tokens: list[Token]) -> Section:
    """Return the section that is made of these tokens, of which the first three are its heading."""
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
        aliases=(*listed("aliases"), *(aliases_of(page) if heading.tag == "h1" else ())),
        tokens=tokens[3:],
        generated=page.generated or heading.meta.get("generated", False),
        settings=given,
    )
