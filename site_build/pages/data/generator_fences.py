"""This module reads a `generator` fence into the JSON from which `Generator` is made.

A template is its fixed HTML and text, cut where each part goes, and those parts. Parts with the same `roll` are
columns of one row. Each `{…}` is replaced by a single character before the Markdown is parsed.
"""

import re
from collections import Counter, deque
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from markdown_it.token import Token

from calculators.data.formats import DrawJson, PartJson, TemplateJson
from rules_core.names import slug
from site_build.model import Page
from site_build.pages.amounts import read_amount
from site_build.pages.data.draws import draw_for
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.data.table_data import TableData
from site_build.pages.notation import Dice, Notation, notation_of
from site_build.pages.parser import parse, parser
from site_build.pages.syntax.faults import TooDeepError
from site_build.pages.tokens import markup, text

MOST_PARTS = 100
DEEPEST_CHOICE = 10
_SLOT = "\U000f0000"  # This character is for private use, so no book has it.
_CUT = "\0"  # Markdown never leaves one.
_IN_CELL = re.compile(r"\{([^{}]+)\}")


class _Part(NamedTuple):
    written: PartJson
    row: Hashable = None
    """This is the same for parts that may come from one row of a table. It is None for one that is drawn apart."""


class Templates:
    """This reads the generators of one book, which have these names. Its methods raise MistakeError."""

    def __init__(self, library: Library, generators: Collection[str]) -> None:
        self._library, self._generators = library, generators
        self._opened: set[tuple[str, int, int]] = set()
        self._waiting: deque[tuple[TableData, DrawJson]] = deque()
        """These draws have cells that are still to be read."""
        self.tables: set[str] = set()

    def of_fence(self, source: str, page: Page, line: int, own_name: str) -> TemplateJson:
        """Read a fence whose text starts at `line`."""
        if not source.strip():
            raise MistakeError("a generator needs a line of text, such as `{names}, with {3d6} gold`")
        return self._template(source.replace(_SLOT, "").rstrip(), page, line, own_name, 0)

    def _template(self, source: str, page: Page, line: int, own_name: str, depth: int) -> TemplateJson:
        fixed, parts = "", []
        for start, piece in _pieces(source, line):
            here = line + source.count("\n", 0, start)
            if not piece.startswith("{"):
                fixed += piece
                continue
            fixed += _SLOT
            try:
                parts.append(self._part(piece[1:-1], page, here, own_name, depth))
            except MistakeError as error:
                raise MistakeError(error.message, error.line or here, error.file) from error
        env = {"plain": page.book.is_plain}
        try:
            tokens = parser().parseInline(fixed, env) if depth else list(_in_answer(parse(fixed, env)))
        except TooDeepError:
            raise MistakeError("this is nested too deeply") from None
        return self._cut(tokens, parts, page, notation_of(page), line)

    def _part(self, inside: str, page: Page, line: int, own_name: str, depth: int) -> _Part:
        if len(choices := _choices(inside, line)) > 1:
            if depth >= DEEPEST_CHOICE:
                raise MistakeError(f"choices can go {DEEPEST_CHOICE} deep")
            templates = [self._template(each.strip(), page, line, own_name, depth + 1) for each in choices]
            return _Part({"one_of": templates})
        if part := self._named(inside.strip(), page, notation_of(page), own_name):
            self._open_cells()
            return part
        known = [*self._library.names(page.book.id), *self._generators]
        name = inside.strip().removeprefix("another ").partition(".")[0]
        raise MistakeError(f"there is no table, list or generator “{name[:60]}”.{suggestion(slug(name), known)}")

    def _named(self, words: str, page: Page, notation: Notation, own_name: str = "") -> _Part | None:
        """Return the dice, the generator or the table that the words in braces name, if they name one."""
        book = page.book
        if isinstance(dice := read_amount(words, notation), Dice):
            return _Part({"dice": dice.text, "dialect": dice.dialect.names})
        named = words.removeprefix("another ")
        name, _, column = named.partition(".")
        source = self._library.find(name, book.id, page)
        # A generator may have the name of the heading above it, and so of a list there, or of the table that it uses.
        if slug(name) in self._generators and not column and not (source and slug(name) == own_name):
            return _Part({"generator": f"{book.id}.{slug(name)}"})
        if not source:
            return None
        data = self._library.read(source)
        roll, draw = draw_for(data, column)
        if draw not in (draws := data.written["draws"]):
            draws.append(draw)
        self.tables.add(data.id)
        self._waiting.append((data, draw))
        is_apart = named != words or data.table.rolls_each_column()
        return _Part({"table": data.id, "draw": draws.index(draw)}, None if is_apart else (data.id, roll))

    def _open_cells(self) -> None:
        """Give a template to each cell that itself draws on a table, a generator or dice.

        The draws wait in a queue, since a chain of tables may be longer than Python's stack is deep.
        """
        opened = set()
        try:
            while self._waiting:
                data, draw = self._waiting.popleft()
                for row, column in draw["cells"]:
                    cell, place = data.written["rows"][row][column], (data.id, row, column)
                    if "{" in cell["text"] and place not in self._opened and place not in opened:
                        opened.add(place)
                        if template := self._of_cell(data, data.table.rows[row + 1][column].inlines):
                            cell["template"] = template
        finally:
            self._waiting.clear()
        # Cells that led to a mistake are read again, so that each generator which reaches them is refused.
        self._opened |= opened

    def _of_cell(self, data: TableData, inlines: Sequence[Token]) -> TemplateJson | None:
        """Return a cell's template, if it has any parts. Braces round anything else are its own."""
        page, notation = data.source.page, data.table.notation
        parts: list[_Part] = []

        def slotted(found: re.Match[str]) -> str:
            if not (part := self._named(found[1].strip(), page, notation)):
                return found[0]
            parts.append(part)
            return _SLOT

        tokens = _with_texts(inlines, lambda words: [text(_IN_CELL.sub(slotted, words))])
        return self._cut(tokens, parts, page, notation, 0) if parts else None

    def _cut(
        self, tokens: Sequence[Token], parts: list[_Part], page: Page, notation: Notation, line: int
    ) -> TemplateJson:
        if len(parts) > MOST_PARTS:
            raise MistakeError(f"a generator can have {MOST_PARTS} parts")

        def cut(words: str) -> list[Token]:
            return [each for piece in words.split(_SLOT) for each in (markup(_CUT), text(piece))][1:]

        html = self._library.fragments.html(_with_texts(tokens, cut), page, notation, line).split(_CUT)
        words = "".join(_plain(tokens)).strip().split(_SLOT)
        if not len(html) == len(words) == len(parts) + 1:
            raise MistakeError("a part in braces cannot stand in code, a picture or a link's address", line)
        rolls: dict[Hashable, int] = {}
        mentions = Counter[Hashable]()
        for place, (written, row) in enumerate(parts):
            written["roll"] = place
            if row:  # To name a column a second time is to draw a second row.
                mentions[row, written["draw"]] += 1
                written["roll"] = rolls.setdefault((row, mentions[row, written["draw"]]), place)
        return {"html": html, "text": words, "parts": [part.written for part in parts]}


def _pieces(source: str, line: int) -> Iterator[tuple[int, str]]:
    """Yield each outermost `{…}`, and the text between them, with its start. A backslash keeps a brace as text."""
    depth = start = 0
    for found in re.finditer(r"\\.|[{}]", source):
        if found[0] == "{":
            if not depth:
                yield start, source[start : found.start()]
                start = found.start()
            depth += 1
        elif found[0] == "}" and depth and not (depth := depth - 1):
            yield start, source[start : found.end()]
            start = found.end()
    if depth:
        raise MistakeError("a { is never closed. To show one, write \\{", line + source.count("\n", 0, start))
    yield start, source[start:]


def _choices(inside: str, line: int) -> list[str]:
    choices = [""]
    for _, piece in _pieces(inside, line):
        first, *rest = [piece] if piece.startswith("{") else re.split(r"(?<!\\)\|", piece)
        choices[-1] += first
        choices += rest
    return choices


def _with_texts(tokens: Sequence[Token], change: Callable[[str], list[Token]]) -> list[Token]:
    copies = list(map(copy, tokens))
    for token in copies:
        token.children = token.children and [
            each for child in token.children for each in (change(child.content) if child.type == "text" else [child])
        ]
    return copies


def _in_answer(tokens: list[Token]) -> Iterator[Token]:
    """Fit the tokens for an answer, in which each line stays a line and a heading is no section of the page."""
    for token in tokens:
        if token.type in ("embed", "front_matter"):
            raise MistakeError(f"a generator cannot hold `{token.content[:40] or '---'}`")
        if token.type in ("heading_open", "heading_close"):
            token.type, token.tag = token.type.replace("heading", "paragraph"), "p"
            token.attrs = {"class": "ts-caption"} if token.nesting > 0 else {}
        for child in token.children or ():
            child.type = "hardbreak" if child.type == "softbreak" else child.type
        yield token


def _plain(tokens: Sequence[Token]) -> Iterator[str]:
    endings = {"paragraph_close": "\n", "hardbreak": "\n", "tr_close": "\n", "td_close": "\t", "th_close": "\t"}
    for token in tokens:
        if token.type in ("text", "code_inline"):
            yield token.content
        else:
            yield "- " if token.type == "list_item_open" else endings.get(token.type, "")
            yield from _plain(token.children or ())
