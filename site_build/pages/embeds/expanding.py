"""This module holds the step that expands each `::: kind id` line into what it names."""

import re
from collections.abc import Callable

from markdown_it.token import Token

from site_build.faults import Fault, nearest
from site_build.model import Page, Site
from site_build.pages.allowance import REFUSAL, Allowance
from site_build.pages.embeds import (
    amendments,
    contents,
    declared_tables,
    errata,
    examples,
    filled_links,
    rules,
    rulings,
    sheets,
    widgets,
)
from site_build.pages.parser import literal, parse_generated
from site_build.pages.tokens import size_of

Embed = Callable[[Site, Page, str], list[Token]]
"""An embed is given the id on its line, which may be empty. It raises LookupError with a message for the author."""

_EMBEDS: dict[str, Embed] = {
    "calculator": widgets.calculator,
    "calculators": widgets.every_calculator,
    "contents": contents.contents,
    "example": examples.example,
    "rule": rules.rule,
    "ruling": rulings.ruling,
    "sheet": sheets.sheet,
    "table": declared_tables.amended_table,
}
# These gather what the others leave on the pages.
_LATE_EMBEDS: dict[str, Embed] = {"errata": errata.errata}
_WITH_MORE = re.compile(rf"^::: *({'|'.join([*_EMBEDS, *_LATE_EMBEDS])}) +(\S+) +(\S.*)", re.MULTILINE)


def expand_embeds(site: Site) -> None:
    _report_unused(site)
    _report_options(site)
    widgets.find_homes(site)
    filled_links.cite_links_in_answers(site)
    allowance = Allowance(site)
    pages = [page for page in site.pages.values() if "embed" in [token.type for token in page.tokens]]
    for embeds, later in ((_EMBEDS, _LATE_EMBEDS), (_LATE_EMBEDS, {})):
        for page in pages:
            page.tokens = [
                each
                for token in page.tokens
                for each in (
                    _expand(site, page, token, embeds, allowance)
                    if token.type == "embed" and token.meta["kind"] not in later
                    else [token]
                )
            ]


def _expand(site: Site, page: Page, token: Token, embeds: dict[str, Embed], allowance: Allowance) -> list[Token]:
    kind = token.meta["kind"]
    if page.book.is_plain and token.map and not allowance.spend(0):
        site.report(page, token.map[0] + 1, "embed", f"this embed is left out: {REFUSAL}")
        return []
    try:
        if kind not in (*embeds, "amend"):
            raise LookupError(f"there is no embed “{kind}”.{nearest(kind, [*_EMBEDS, *_LATE_EMBEDS, 'amend'])}")
        if kind == "amend":
            tokens = amendments.amend(site, token)
        elif token.meta.get("is_folded"):
            tokens = widgets.calculator(site, page, token.meta["id"], is_folded=True)
        else:
            tokens = embeds[kind](site, page, token.meta["id"])
    except LookupError as error:
        site.report(page, token.map[0] + 1 if token.map else 1, "unknown-id", error.args[0])
        tokens = parse_generated(literal(token.content))
    if page.book.is_plain and token.map:
        allowance.spend(size_of(tokens))
    if tokens:
        tokens[0].map = token.map
        tokens[0].meta |= {name: token.meta[name] for name in ("dice", "roll") if name in token.meta}
    return tokens


def _report_options(site: Site) -> None:
    """Report each line that is shown as text because more follows its id than an embed takes."""
    for page in site.pages.values():
        for token in page.tokens:
            if token.type == "inline" and token.map and ":::" in token.content:
                for found in _WITH_MORE.finditer(token.content):
                    line = token.map[0] + 1 + token.content.count("\n", 0, found.start())
                    message = f"`::: {found[1]}` has no option “{found[3][:40]}”, so this line is shown as text"
                    if found[1] == "table":
                        message += '. Dice go on the next line, as {dice="2d6"}'
                    site.report(page, line, "embed", message, is_error=False)


def _report_unused(site: Site) -> None:
    lines = [(page, token.meta) for page in site.pages.values() for token in page.tokens if token.type == "embed"]
    used = {(line["kind"], line["id"]) for _, line in lines}
    found = site.declarations
    for page, line in lines:
        if line["kind"] == "calculators":
            used |= {("calculator", id) for id in found.calculators.of(line["id"] or page.book.id)}
    for declared in (found.calculators, found.rulings, found.examples, found.sheets):
        for id, place in declared.places.items():
            if (declared.kind, id) not in used and f"{declared.kind}:{id}" not in site.withheld:
                message = f"no page shows the {declared.kind} {id}. Add the line `::: {declared.kind} {id}` to one"
                site.faults.append(Fault(str(place.file), place.line, "not-embedded", message))
