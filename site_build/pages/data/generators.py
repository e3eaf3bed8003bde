"""A `generator` fence, as the JSON from which `Generator` is made.

A template is its fixed HTML and text, cut where each part goes, and those parts. Parts with the same `roll` are
columns of one row. Each `{…}` is replaced by a single character before the Markdown is parsed.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy

from markdown_it.token import Token

from calculators.data.tables import column_name
from calculators.door import Json
from rules_core.names import slug
from site_build.model import Page
from site_build.pages.data.cells import Style, read_cell
from site_build.pages.data.library import Library
from site_build.pages.data.mistakes import MistakeError, suggestion
from site_build.pages.data.reading import Read, draw_for
from site_build.pages.parser import parse, parser
from site_build.pages.rolls.marking import rolls_each_column
from site_build.pages.syntax import TooDeepError
from site_build.pages.tokens import markup, text

MOST_PARTS = 100
DEEPEST_CHOICE = 10
_SLOT = "\U000f0000"  # for private use, so no book has it
_CUT = "\0"  # Markdown never leaves one.
_IN_CELL = re.compile(r"\{([^{}]+)\}")


class Templates:
    """Of one book, whose generators have these names. Raises MistakeError."""

    def __init__(self, library: Library, generators: Collection[str]) -> None:
        self._library, self._generators = library, generators
        self._opened: set[tuple[str, str]] = set()
        self.tables: set[str] = set()

    def of_fence(self, source: str, page: Page, line: int, own_name: str) -> Json:
        """`line` is the first of the fence's text."""
        if not source.strip():
            raise MistakeError("a generator needs a line of text, such as `{names}, with {3d6} gold`")
        return self._template(source.replace(_SLOT, "").rstrip(), page, line, own_name, 0)

    def _template(self, source: str, page: Page, line: int, own_name: str, depth: int) -> Json:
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
        return self._cut(tokens, parts, page, line)

    def _part(self, inside: str, page: Page, line: int, own_name: str, depth: int) -> Json:
        if len(choices := _choices(inside, line)) > 1:
            if depth >= DEEPEST_CHOICE:
                raise MistakeError(f"choices can go {DEEPEST_CHOICE} deep")
            return {"one_of": [self._template(each.strip(), page, line, own_name, depth + 1) for each in choices]}
        if part := self._named(inside.strip(), page, own_name):
            return part
        known = [*self._library.names(page.book.id), *self._generators]
        name = inside.strip().removeprefix("another ").partition(".")[0]
        raise MistakeError(f"there is no table, list or generator “{name[:60]}”.{suggestion(slug(name), known)}")

    def _named(self, words: str, page: Page, own_name: str = "") -> Json | None:
        book = page.book
        if "dice" in (cell := read_cell(words, Style.of(page))):
            return {"dice": cell["dice"], "dialect": book.dice.names}
        named = words.removeprefix("another ")
        name, _, column = named.partition(".")
        source = self._library.find(name, book.id, page)
        # A generator may have the name of the heading above it, and so of a list there, or of the table that it uses.
        if slug(name) in self._generators and not column and not (source and slug(name) == own_name):
            return {"generator": f"{book.id}.{slug(name)}"}
        if not source:
            return None
        table = self._library.read(source)
        try:
            draw, column = draw_for(table, column_name(column))
        except KeyError:
            raise MistakeError(
                f"the table {name} has no column “{column}”.{suggestion(column, table.columns)}"
            ) from None
        self.tables.add(table.id)
        self._open_cells(table, column)
        is_apart = named != words or rolls_each_column(source.settings, source.around)
        return {"table": table.id, "draw": draw, "column": column, "is_apart": is_apart}

    def _open_cells(self, table: Read, column: str) -> None:
        """A cell may itself draw on a table, a generator or dice. Braces round anything else are its own."""
        if (table.id, column) in self._opened:
            return
        self._opened.add((table.id, column))
        page, place = table.source.page, table.columns.index(column)
        for row, cell in zip(table.rows[1:], table.cells(column), strict=True):
            parts: list[Json] = []

            def slotted(found: re.Match[str], parts: list[Json] = parts) -> str:
                part = self._named(found[1].strip(), page)
                parts += [part] if part else []
                return _SLOT if part else found[0]

            if "{" in cell["text"]:
                tokens = _with_texts(row[place].inlines, lambda words: [text(_IN_CELL.sub(slotted, words))])
                cell |= {"template": self._cut(tokens, parts, page, 0)} if parts else {}

    def _cut(self, tokens: Sequence[Token], parts: list[Json], page: Page, line: int) -> Json:
        if len(parts) > MOST_PARTS:
            raise MistakeError(f"a generator can have {MOST_PARTS} parts")

        def cut(words: str) -> list[Token]:
            return [each for piece in words.split(_SLOT) for each in (markup(_CUT), text(piece))][1:]

        html = self._library.fragments.html(_with_texts(tokens, cut), page, line).split(_CUT)
        words = "".join(_plain(tokens)).strip().split(_SLOT)
        if not len(html) == len(words) == len(parts) + 1:
            raise MistakeError("a part in braces cannot stand in code, a picture or a link's address", line)
        rolls: dict[object, int] = {}
        mentions = Counter[object]()
        for place, part in enumerate(parts):
            key: object = place
            if "table" in part and not part.pop("is_apart"):
                mentions[column := (part["table"], part["draw"], part["column"])] += 1
                key = part["table"], part["draw"], mentions[column]
            part["roll"] = rolls.setdefault(key, place)
        return {"html": html, "text": words, "parts": parts}


def _pieces(source: str, line: int) -> Iterator[tuple[int, str]]:
    """Each outermost `{…}`, and the text between them, with where each starts. A backslash keeps a brace as text."""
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
    """Each line stays a line, and a heading is no section of the page."""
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
