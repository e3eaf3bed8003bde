"""This module expands `::: example` into a worked example, with any erratum and a link that fills the calculator."""

import re
from collections.abc import Mapping
from html import escape

from markdown_it.token import Token

from calculators.parts import Chance, Value
from rules_core.errors import InputError, StruckError
from rules_core.examples import Example
from rules_core.figures import figure, percent
from rules_core.names import book_of
from site_build.faults import BuildError
from site_build.model import Page, Site
from site_build.pages.embeds.amendments import badge
from site_build.pages.embeds.filled_links import filled_address
from site_build.pages.parser import literal, parse_generated
from site_build.pages.syntax.boxes.notes import note
from site_build.pages.tokens import inline, markup, text
from site_build.project.python.calculator_checks import at_this_table, example_readings, worked


def example(site: Site, page: Page, id: str) -> list[Token]:
    printed = site.declarations.printed or site.declarations
    declared = printed.examples[id]
    values = {value.name: value for value in worked(declared, printed).values}

    def filled(story: str) -> list[Token]:
        if missing := [name for name in re.findall(r"\{(\w+)\}", story) if name not in values]:
            place = site.declarations.examples.places[id]
            raise BuildError(f"{place}: the example {id} has no value {{{missing[0]}}}. It has: {', '.join(values)}")
        told = re.sub(r"\{(\w+)\}", lambda found: f"**{literal(values[found[1]].text)}**", story)
        return parse_generated(
            told, is_plain=any(book.is_plain for book in site.settings.books if book.id == book_of(id))
        )

    anchor = page.claim(f"example-{id.replace('.', '-')}")
    tokens = [markup(f'<div class="ts-example" id="{anchor}"><p class="ts-example-head"><span>Example</span>')]
    tokens += [
        markup(f"{_try_it(site, page, site.declarations.examples.get(id, declared))}</p>"),
        *filled(declared.story),
    ]
    if declared.erratum:
        slips = [_slip(values[name], declared) for name in declared.erratum if name in values]
        tokens += note("erratum", inline(text(" ".join(slips))), filled(declared.why))
    return [*tokens, *_at_this_table(site, declared, values), markup("</div>")]


def _at_this_table(site: Site, declared: Example, books: Mapping[str, Value]) -> list[Token]:
    """Return a note of each figure in the example that house rules change."""
    found = site.declarations
    if book_of(declared.id) not in site.settings.amended or declared.id not in found.examples:
        return []
    answer = at_this_table(found.examples[declared.id], found, site.settings.rulings)
    if isinstance(answer, InputError):
        differences = answer.message if isinstance(answer, StruckError) else f"there is no answer. {answer.message}"
    else:
        given = {*re.findall(r"\{(\w+)\}", declared.story), *declared.printed, *declared.erratum}
        ours = [value for value in answer.values if value.name in given and value.text != books[value.name].text]
        differences = "; ".join(f"{value.label}: {value.text}" for value in ours) + "." if ours else ""
    return (
        [inline(markup("<p>"), *badge(), text(f"At this table, {differences}"), markup("</p>"))] if differences else []
    )


def _slip(ours: Value, declared: Example) -> str:
    printed = declared.printed.get(ours.name)
    if printed is None:
        return f"{ours.label}: {ours.text} by the rule."
    theirs = percent(printed) if isinstance(ours, Chance) else figure(printed)
    theirs = declared.printed_as.get(ours.name, theirs)
    return f"{ours.label}: the book prints {theirs}, but its rule gives {ours.text}."


def _try_it(site: Site, page: Page, declared: Example) -> str:
    id = declared.calculator.id
    if id not in site.homes:
        return ""
    address = filled_address(site, page, id, declared.inputs, example_readings(declared))
    return f'<a class="ts-try" href="{escape(address)}">Try it</a>'
