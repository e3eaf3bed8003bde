"""This module expands `::: ruling` into an open question, folded, with each reading's evidence and a switch."""

from markdown_it.token import Token

from rules_core.rulings import Ruling
from site_build.model import Page, Site
from site_build.pages import templating
from site_build.pages.syntax.boxes.notes import note
from site_build.pages.tokens import inline, markup, text


def ruling(site: Site, page: Page, id: str) -> list[Token]:
    declared = site.declarations.rulings[id]
    default = site_default(site, declared)
    answer = markup(templating.render("ruling-answer.html", ruling=declared, default=default))
    switch = markup(templating.render("ruling.html", ruling=declared, default=default))
    tokens = note("ruling", inline(text(f"{declared.question()} "), answer), [switch])
    tokens[0].attrs["id"] = page.claim(anchor_of(declared))
    return tokens


def site_default(site: Site, declared: type[Ruling]) -> Ruling:
    chosen = site.settings.rulings.get(declared.id())
    return declared.named(chosen) if chosen else declared.default()


def anchor_of(declared: type[Ruling]) -> str:
    return f"ruling-{declared.id().replace('.', '-')}"
