"""This module holds a page's text while its comments and secrets are cut out, and what the parser says of each line."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.utils import EnvType

from site_build.pages.syntax.boxes.fenced_boxes import paired
from site_build.pages.syntax.faults import complain

Kind = Literal["prose", "table", "html", "front matter", "calculator", "shown fence", "code"]
"""A `shown fence` is a generator, a stat block or a box, whose words are Markdown, or a fence that is left open."""

_FENCES: dict[str, Kind] = {"calculator": "calculator", "generator": "shown fence", "statblock": "shown fence"}
_BLOCKS: dict[str, Kind] = {"table_open": "table", "html_block": "html", "front_matter": "front matter"}
_ESCAPE = r"\\[!-/:-@\[-`{-~]"
# A backtick between two letters was typed for an apostrophe, and one after a number for feet.
_CODE_IN_PROSE = re.compile(
    rf"{_ESCAPE}|(?<=[A-Za-z])`(?=[a-z])|(?<=\d)`(?![\w`])|(`++).{{1,2000}}?(?<!`)\1(?!`)|`+", re.DOTALL
)
_CODE_IN_CELLS = re.compile(rf"{_ESCAPE}|(`++)(?:\\\||[^|\n]){{1,2000}}?(?<!`)\1(?!`)|`+")
_CODE_IN_HTML = re.compile(r"<!--.*?(?:-->|\Z)|(?P<code><(script|style)\b.*?(?:</\2|\Z))", re.IGNORECASE | re.DOTALL)
# In a generator, `{secret}` draws on a table of that name.
_CODE_IN_FENCES = re.compile(rf"{_CODE_IN_CELLS.pattern}|(?<!\])\{{ *secret *\}}", re.IGNORECASE)


class Cut(NamedTuple):
    """A cut replaces the text between two places with `instead`."""

    start: int
    end: int
    instead: str = ""


class Layout:
    """A layout says where a text's blocks are. It asks the real parser, so the two cannot disagree on what is code.

    A place is an index into the text, and lines are counted from 0.
    """

    def __init__(self, source: str, markdown: MarkdownIt, env: EnvType) -> None:
        self.source = source
        self.starts = [0, *(found.end() for found in re.finditer("\n", source))]
        """These are the places at which the lines start."""
        own: dict[str, Any] = {"plain": env.get("plain"), "brew": env.get("brew")}
        self.tokens = paired(markdown.block.parse(source, markdown, own, []) or [], markdown.options["maxNesting"])
        self.references: dict[str, Any] = own.get("references", {})
        self._kinds: list[Kind] = ["prose"] * (len(self.starts) + 1)
        self._indents_are_code = not env.get("is_for_mkdocs")
        for token in self.tokens:
            if token.map and (kind := self._kind_of(token)) != "prose":
                self._kinds[token.map[0] : token.map[1]] = [kind] * (token.map[1] - token.map[0])

    @cached_property
    def bare(self) -> str:
        """Return the text with a zero for each character of code and of each escape. Marks are sought in this."""
        pieces, done = [], 0
        for start, end in self._code():
            if start >= done:
                pieces += [self.source[done:start], "\0" * (end - start)]
                done = end
        return "".join([*pieces, self.source[done:]])

    def line_at(self, place: int) -> int:
        return bisect_right(self.starts, place) - 1

    def kind_at(self, place: int) -> Kind:
        return self._kinds[self.line_at(place)]

    def start_of(self, line: int) -> int:
        return self.starts[line] if line < len(self.starts) else len(self.source)

    def end_of(self, line: int) -> int:
        """Return the place of the line's own line end."""
        return self.starts[line + 1] - 1 if line + 1 < len(self.starts) else len(self.source)

    def line(self, line: int) -> str:
        return self.source[self.start_of(line) : self.end_of(line)] if line >= 0 else ""

    def _kind_of(self, token: Token) -> Kind:
        if token.type == "fence" and token.map:
            # A fence that its author forgot to close would make code of every secret after it.
            is_closed = (
                token.map[1] - token.map[0] > token.content.removesuffix("\n").count("\n") + 2 or not token.content
            )
            language = token.info.strip().lower().partition(" ")[0]
            return _FENCES.get(language, "code" if is_closed and not language.startswith("ad-") else "shown fence")
        if token.type == "code_block" and self._indents_are_code:
            return "code"
        return _BLOCKS.get(token.type, "prose")

    def _code(self) -> Iterator[tuple[int, int]]:
        """Yield where each stretch of code, and each escape, starts and ends."""
        for token in self.tokens:
            if not token.map:
                continue
            start, end, kind = self.start_of(token.map[0]), self.end_of(token.map[1] - 1), self._kind_of(token)
            if kind == "code":
                yield start, end
            elif kind == "html":
                yield from (found.span() for found in _CODE_IN_HTML.finditer(self.source, start, end) if found["code"])
            elif kind == "table":
                yield from (found.span() for found in _CODE_IN_CELLS.finditer(self.source, start, end))
            elif token.type == "fence":
                yield from (found.span() for found in _CODE_IN_FENCES.finditer(self.source, start, end))
            elif token.type in ("inline", "code_block") and self.kind_at(start) == "prose":
                yield from (found.span() for found in _CODE_IN_PROSE.finditer(self.source, start, end))


class PageText:
    """This is the text of one edition of a page. It remembers what was cut from it, and where each line came from."""

    def __init__(self, source: str, markdown: MarkdownIt, env: EnvType) -> None:
        self.source = source
        self.is_for_gm = bool(env.get("drafts"))
        self.is_for_mkdocs = bool(env.get("is_for_mkdocs"))
        """MkDocs renders a project's pages that are in no book, by another parser than ours."""
        self.lines: list[int] = []
        """Once something is cut, this has the line of the file on which each line of the text began."""
        self.taken: list[str] = []
        """These are the texts that were cut out."""
        self.comments: list[str] = []
        """These are those of the texts that were comments."""
        self.had_secrets = False
        self.marked: list[range] = []
        """These are the lines of the file that hold secret blocks, in the GM's edition."""
        self._markdown = markdown
        self._env = env
        self._layout: Layout | None = None

    @property
    def layout(self) -> Layout:
        """Return the layout of the text as it now stands.

        It costs a parse of the blocks, so a pass asks for it only if the text may have one of its marks.
        """
        if self._layout is None:
            self._layout = Layout(self.source, self._markdown, self._env)
        return self._layout

    def line_in_file(self, line: int) -> int:
        """Return the line of the file on which this line of the text began. Both are counted from 0."""
        return self.lines[min(line, len(self.lines) - 1)] if self.lines else line

    def report(self, place: int, message: str) -> None:
        """Report a fault at this place in the text. The message must not quote the text, which is private."""
        complain(self._env, self.line_in_file(self.layout.line_at(place)) + 1, "secret", message)

    def cut(self, cuts: Sequence[Cut]) -> None:
        """Make these cuts, which are in order and do not overlap."""
        if not cuts:
            return
        layout = self.layout
        pieces, lines, done = [], [0], 0
        for start, end, instead in (*cuts, Cut(len(self.source), len(self.source))):
            first = layout.line_at(start)
            pieces += [self.source[done:start], instead]
            lines += range(layout.line_at(done) + 1, first + instead.count("\n") + 1)
            if start == layout.start_of(first) and not instead:
                lines[-1] = layout.line_at(end)
            done = end
        self.lines = [self.line_in_file(line) for line in (*lines, len(layout.starts))]
        self.source, self._layout = "".join(pieces), None
