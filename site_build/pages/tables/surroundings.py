"""This module finds where a page's tables are, and the words round each, which may say how it is rolled."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from markdown_it.token import Token

from site_build.pages.tokens import plain

_MOST_PARAGRAPHS = 8
_MOST_CHARACTERS = 2000
_CELLS = ("td", "th")


class Around(NamedTuple):
    """These are the words round a table. Those between two tables belong to the second."""

    above: str = ""
    below: str = ""
    headings: Sequence[str] = ()
    """These are the headings over it, the nearest first."""

    @property
    def heading(self) -> str:
        return self.headings[0] if self.headings else ""


def find_tables(tokens: Sequence[Token]) -> Iterator[tuple[int, int, Around]]:
    """Yield where each innermost table, and each `::: table` line, starts and ends, with the words round it."""
    headings: dict[str, str] = {}
    paragraphs: list[Token] = []
    above: list[Token] = []
    start: int | None = None

    def around(before: Sequence[Token], last: int) -> Around:
        words = "\n".join(plain([each])[-_MOST_CHARACTERS:] for each in before)
        return Around(words, _below(tokens, last), [*reversed(headings.values())])

    for at, token in enumerate(tokens):
        if token.tag in _CELLS or token.type == "inline":
            continue
        if token.type == "heading_open":
            headings = {tag: text for tag, text in headings.items() if tag < token.tag}
            headings[token.tag], paragraphs = plain([tokens[at + 1]]), []
        elif token.type == "paragraph_open":
            paragraphs.append(tokens[at + 1])
        elif token.tag == "caption" and token.nesting > 0:
            above.append(tokens[at + 1])
        elif token.tag == "table" and token.nesting > 0:
            start, above, paragraphs = at, paragraphs[-_MOST_PARAGRAPHS:], []
        elif token.tag == "table":
            if start is not None:
                yield start, at + 1, around(above, at)
            start, paragraphs = None, []
        elif _is_table_line(token):
            yield at, at + 1, around(paragraphs[-_MOST_PARAGRAPHS:], at)
            start, paragraphs = None, []


def table_lines(tokens: Sequence[Token]) -> Iterator[tuple[int, Token, Around]]:
    """Yield each `::: table` line, with its place and the words round it."""
    if "embed" in [token.type for token in tokens]:
        for start, _, around in find_tables(tokens):
            if _is_table_line(tokens[start]):
                yield start, tokens[start], around


def _is_table(token: Token) -> bool:
    return token.tag == "table" or _is_table_line(token)


def _is_table_line(token: Token) -> bool:
    return token.type == "embed" and token.meta["kind"] == "table"


def _below(tokens: Sequence[Token], last: int) -> str:
    following = tokens[last + 1 : last + 3 * _MOST_PARAGRAPHS]
    section = list(takewhile(lambda token: token.type != "heading_open", following))
    if any(map(_is_table, section)):
        return ""
    return plain([token for token in section if token.type == "inline"][:1])[:_MOST_CHARACTERS]
