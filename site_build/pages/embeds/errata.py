"""This module expands `::: errata` into every note of a book, by chapter, each with a link to where it stands."""

from collections.abc import Iterator

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.parser import literal, parse_generated
from site_build.pages.tokens import borrowed, inline, link, markup, plain, text


def errata(site: Site, page: Page, id: str) -> list[Token]:
    tokens: list[Token] = []
    for chapter in site.pages_of(page.book):
        if chapter is not page and (notes := list(_notes(chapter))):
            tokens += [*parse_generated(f"## {literal(chapter.title)}", generated=True), *borrowed(notes, chapter)]
    return tokens


def _notes(chapter: Page) -> Iterator[Token]:
    place: list[Token] = []
    depth = 0
    for at, token in enumerate(chapter.tokens):
        if token.type == "heading_open" and "id" in token.attrs:
            heading = link(chapter, str(token.attrs["id"]), text(plain([chapter.tokens[at + 1]])))
            place = [inline(markup('<p class="ts-place">'), *heading, markup("</p>"))]
        if "source" in token.meta:
            continue
        if token.type == "note_open":
            yield from place
            place = []
            depth += 1
        if depth:
            yield token
        if token.type == "note_close":
            depth -= 1
