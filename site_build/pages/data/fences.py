"""This module declares each `calculator` and `generator` fence, and leaves in its place the lines that embed it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from markdown_it.token import Token

from calculators.data.formats import GeneratorJson
from calculators.data.formulas import FormulaCalculator
from calculators.data.generators import Generator
from calculators.declare import Calculator
from rules_core import Example, InputError
from rules_core.names import slug
from site_build.faults import Fault
from site_build.model import Page, Section, Site
from site_build.pages.data.calculator_fences import SETTINGS, Compiled, in_words
from site_build.pages.data.fence_checks import DriftError, check_doubts, check_opening, examples, gaps
from site_build.pages.data.fence_yaml import read_entries
from site_build.pages.data.generator_fences import Templates
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError
from site_build.pages.data.shipping import DOOR, ship
from site_build.pages.tokens import line_of
from site_build.project.python.declarations import PlaceInPage
from site_build.project.settings import Book

LONGEST_FENCE = 20_000
KINDS = {"calculator": r"(?im)^values:", "generator": r"\{[\w.|-]+\}"}
"""Each kind has a pattern, which shows that a fence with no name was meant for us."""


class Fence(NamedTuple):
    page: Page
    token: Token
    section: Section | None
    kind: str
    name: str
    title: str

    @property
    def id(self) -> str:
        return f"{self.page.book.id}.{self.name}"

    @property
    def line(self) -> int:
        return line_of(self.token)


def is_declaration(token: Token) -> bool:
    """Say whether this fence is one of ours. One with no name may be another tool's, and stays as code."""
    return token.type == "fence" and len(words := token.info.split()) > 1 and words[0].lower() in KINDS


def fences_in(site: Site, book: Book) -> Iterator[Fence]:
    for page in site.pages_of(book):
        sections, section = iter(page.sections), None
        for token in page.tokens:
            section = next(sections) if token.type == "heading_open" else section
            if is_declaration(token):
                words = token.info.split()
                name = slug(words[1].removeprefix(f"{book.id}."))
                yield Fence(page, token, section, words[0].lower(), name, " ".join(words[2:]))
            elif (kind := token.info.strip().lower()) in KINDS and re.search(KINDS[kind], token.content):
                message = f"a {kind} needs a name after that word, as in `{kind} my-name`. This one is shown as code"
                site.report(page, line_of(token), kind, message, is_error=False)


def declare_fences(library: Library, book: Book, fences: list[Fence]) -> None:
    site = library.site
    templates = Templates(library, {fence.name for fence in fences if fence.kind == "generator"})
    written: dict[str, GeneratorJson] = {}
    tables: set[str] = set()
    made: dict[str, tuple[Fence, Calculator, list[Example]]] = {}
    for fence in fences:
        try:
            _check_name(site, fence, made)
            if fence.kind == "calculator":
                made[fence.id] = fence, *_calculator(library, fence)
            else:
                template = templates.of_fence(fence.token.content, fence.page, fence.line + 1, fence.name)
                title, rule = fence.title or in_words(fence.name), _rule(library, fence)
                written[fence.id] = {"id": fence.id, "title": title, "rule": rule, "template": template}
                made[fence.id] = fence, Generator(written[fence.id], library.table, lambda id: _other(written, id)), []
        except MistakeError as error:
            _report(site, fence, error)
    embeds: dict[tuple[Page, int], list[Token]] = {}
    for id, (fence, calculator, shown) in made.items():
        try:
            calculator.run(calculator.opens, {})
        except InputError as error:
            _report(site, fence, MistakeError(f"{id} gives no answer. {error.message}"))
            continue
        place = PlaceInPage.at(DOOR, id, book.folder / fence.page.name, fence.line)
        site.declarations.calculators.add(id, calculator, place)
        for example in shown:
            site.declarations.examples.add(example.id, example, place)
        embeds[fence.page, fence.line] = [
            *(_embed(fence, "example", each.id) for each in shown),
            _embed(fence, "calculator", id),
        ]
        if isinstance(calculator, FormulaCalculator):
            ship(site, book.id, "fences", id, calculator.written)
            tables.update(calculator.written["tables"])
    for id, each in written.items():
        ship(site, book.id, "fences", id, each)
    for id in sorted(templates.tables | tables):
        ship(site, book.id, "tables", id, library.tables[id].written)
    for page in {fence.page for fence in fences}:
        page.tokens = [
            each
            for token in page.tokens
            for each in (token.type == "fence" and embeds.get((page, line_of(token)))) or [token]
        ]


def _check_name(site: Site, fence: Fence, made: dict[str, tuple[Fence, Calculator, list[Example]]]) -> None:
    if not (fence.name and fence.name.isascii() and len(fence.name) <= 60):
        raise MistakeError(f"a {fence.kind}'s name goes in links, so use up to 60 of a to z, digits and hyphens")
    if fence.id in made or fence.id in site.declarations.calculators:
        first = made[fence.id][0] if fence.id in made else None
        place = f"{first.page.name}:{first.line}" if first else site.declarations.calculators.places[fence.id]
        raise MistakeError(
            f"the name {fence.name} is taken at {place}. To show that one, write `::: calculator {fence.id}`"
        )
    if len(fence.token.content) > LONGEST_FENCE:
        raise MistakeError(f"a {fence.kind} can have {LONGEST_FENCE:,} characters")


def _calculator(library: Library, fence: Fence) -> tuple[FormulaCalculator, list[Example]]:
    settings = read_entries(fence.token.content, fence.line + 1).named(SETTINGS)
    compiled = Compiled(fence.id, _rule(library, fence), settings, fence.page, library)
    written = compiled.written
    if fence.title and "title" not in settings:
        written["title"] = fence.title
    calculator = FormulaCalculator(written, library.table)
    check_opening(calculator, compiled.lines)
    check_doubts(calculator, compiled.doubts, library.table, compiled.lines)
    for gap in gaps(calculator, compiled.lines):
        library.site.report(fence.page, gap.line, "no-answer", gap.message, is_error=False)
    if library.printed:  # The examples have been held to the book's own figures.
        known = library.printed.examples.values()
        return calculator, [replace(each, calculator=calculator) for each in known if each.calculator.id == fence.id]
    return calculator, list(examples(settings.get("examples"), calculator))


def _rule(library: Library, fence: Fence) -> str:
    return library.fragments.cite(fence.section) or fence.id


def _other(written: dict[str, GeneratorJson], id: str) -> GeneratorJson:
    if id not in written:
        raise InputError(f"The generator {id} has a mistake in it.")
    return written[id]


def _report(site: Site, fence: Fence, error: MistakeError) -> None:
    """Report a mistake. A drifting example stops even a plain folder's build, since book or calculator is wrong."""
    file, is_drift = error.file or str(fence.page.book.folder / fence.page.name), isinstance(error, DriftError)
    kind, is_error = "drifting-example" if is_drift else fence.kind, is_drift or not fence.page.book.is_plain
    site.faults.append(Fault(file, error.line or fence.line, kind, error.message, is_error))


def _embed(fence: Fence, kind: str, id: str) -> Token:
    return Token("embed", "", 0, map=fence.token.map, content=f"::: {kind} {id}", meta={"kind": kind, "id": id})
