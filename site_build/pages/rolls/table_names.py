"""This module finds which roll table a link or a name stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from markdown_it.token import Token

from site_build.model import Page, Site
from site_build.pages.rolls.table_markup import Marked
from site_build.pages.tables.cells import Cell
from site_build.pages.tables.roll_words import ROLL, TABLE

_SIZES = range(5, 0, -1)
"""A name may have these numbers of words, and the longest is tried first."""
_SHORT = 200


class Target(NamedTuple):
    roll: Marked
    is_all: bool
    """This says whether the table is all that its section has. A link to a spell with a table is no order to roll."""


class Directory:
    """The directory knows the address and the names of every roll table of a site.

    A table is named by the heading over it, if it is alone there, and by the label of its one column of results.
    """

    def __init__(self, site: Site) -> None:
        self.rolls = {page: found for page in site.pages.values() if (found := _rolls_in(page.tokens))}
        self.addresses = {roll.id: f"{page.url}#{roll.id}" for page, found in self.rolls.items() for roll in found}
        self.titles = {roll.id: roll.rolled.title or page.title for page, found in self.rolls.items() for roll in found}
        self.anchored = {(page, anchor): target for page in self.rolls for anchor, target in _anchors(page)}
        self._named: dict[tuple[Page | str, tuple[str, ...]], dict[str, Marked]] = defaultdict(dict)
        for page, section in ((each, part) for each in self.rolls for part in each.sections):
            for roll in (found := _rolls_in(section.tokens)):
                if len(roll.rows[0]) == 2:
                    self._add(roll, roll.rolled.title, page)
                if len(found) == 1:
                    self._add(roll, section.title, page)

    def _add(self, roll: Marked, title: str, page: Page) -> None:
        if name := _name(title):
            self._named[page, name][roll.id] = roll
            self._named[page.book.id, name][roll.id] = roll
            self.titles[roll.id] = title

    def called(self, name: str, scope: Page | str) -> Marked | None:
        """Return the table with this name on a page or in a book, unless several have it. A copy is no rival."""
        found = list(self._named.get((scope, _name(name)), {}).values())
        originals = {each.table for each in found if not each.is_copy}
        found = [each for each in found if not (each.is_copy and each.table in originals)]
        return found[0] if len(found) == 1 else None

    def linked(self, cell: Cell) -> Iterator[tuple[str, Marked]]:
        """Yield each table that the cell links, with the link's first word."""
        for link, words in (pair for inline in cell.inlines for pair in pairwise(inline.children or ())):
            target = self.anchored.get(link.meta["to"]) if "to" in link.meta else None
            if target and (target.is_all or "rolls" in link.meta or ROLL.search(cell.text) or TABLE.search(cell.text)):
                yield re.split(r"\W", words.content)[0], target.roll

    def named(self, clause: str, page: Page) -> Iterator[Marked]:
        """Yield each table named in [brackets], soon after “roll” or beside “table”. Only the last leaves the page."""
        yield from filter(None, (self.called(name, page) for name in re.findall(r"[\[{]([^\[\]{}]+)[\]}]", clause)))
        for verb in ROLL.finditer(clause):
            words = clause[verb.end() :].split()
            yield from self._first([words[skip : skip + size] for skip in range(4) for size in _SIZES], [page])
        for before, after in pairwise(part.split() for part in TABLE.split(clause)):
            is_any = {"a", "an", "any"} & set(before[-3:])  # “An encounter table” may be any.
            names = [*(before[-size:] for size in _SIZES), *(after[:size] for size in _SIZES)]
            yield from self._first(names, [page] if is_any else [page, page.book.id])

    def _first(self, names: Sequence[list[str]], scopes: Sequence[Page | str]) -> Iterator[Marked]:
        return islice(filter(None, (self.called(" ".join(name), scope) for name in names for scope in scopes)), 1)


def _name(text: str) -> tuple[str, ...]:
    words = re.findall(r"[^\W_]+", TABLE.sub(" ", text[:500]).casefold())
    return tuple(re.sub("(?:ie)?s$|y$|ie$", "", word) for word in words if not re.fullmatch(r"the|\d*d\d+", word))


def _rolls_in(tokens: Sequence[Token]) -> list[Marked]:
    wrappers = (token for token in tokens if token.type == "roll_table_open")
    return list({each.id: each for wrapper in wrappers for each in wrapper.meta["rolls"]}.values())


def _anchors(page: Page) -> Iterator[tuple[str, Target]]:
    """Yield each table's own anchor, and that of each section or page that holds just one."""
    for anchor, tokens in (("", page.tokens), *((section.anchor, section.tokens) for section in page.sections)):
        if len(found := _rolls_in(tokens)) == 1:
            words = sum(len(token.content) for before, token in pairwise(tokens) if before.tag == "p")
            yield anchor, Target(found[0], words < _SHORT)
    for wrapper, table in pairwise(page.tokens):
        if wrapper.type == "roll_table_open" and "id" in table.attrs:
            yield str(table.attrs["id"]), Target(wrapper.meta["rolls"][0], is_all=True)
