"""This module counts the source's words against those that the site's own parser reads in the output."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from markdown_it.token import Token

from site_build.converting.document import Document
from site_build.pages.parser import parse

# Scripts without spaces count a character at a time.
_WORD = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]|[^\W_\u3040-\u30ff\u4e00-\u9fff]+")


class Tally(NamedTuple):
    words: int
    dropped: int
    lost: Counter[str]
    added: Counter[str]


def words_of(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text.replace("\xad", "")))


def tally(document: Document, pages: Iterable[str]) -> Tally:
    source = [word for _, text in document.source for word in words_of(text)]
    numbers: Counter[str] = Counter()
    output = [word for page in pages for text in _shown(page, numbers) for word in words_of(text)]
    dropped = [word for text in document.dropped for word in words_of(text)]
    expected, found = Counter(source), Counter(output + dropped)
    # A list's numbers are words in some formats and markup in others.
    lost, added = expected - found - numbers, found - expected
    _cancel_joins(source, lost, added)
    _cancel_joins(output, added, lost)
    lost, added = +lost, +added
    # If the same letters were lost as were added, they are of words broken in three, or over a page's foot.
    letters = "".join(lost.elements())
    if letters.isalpha() and Counter(letters) == Counter("".join(added.elements())):
        lost, added = Counter(), Counter()
    return Tally(len(source) - len(dropped), len(dropped), lost, added)


def _shown(page: str, numbers: Counter[str]) -> Iterator[str]:
    """Yield the texts of the GM's edition, but for the titles that the site gives to secret callouts."""
    tokens = parse(page, {"plain": True, "drafts": True})
    titles = {place + 1 for place, token in enumerate(tokens) if token.type == "admonition_title_open"}
    for place, token in enumerate(tokens):
        if token.type == "list_item_open":
            numbers[token.info] += 1
        elif token.type == "fence":
            yield token.content
        elif token.children and place not in titles:
            yield "".join(map(_piece, token.children))


def _piece(child: Token) -> str:
    if child.type in ("text", "code_inline"):
        return child.content
    return " " if child.tag in ("br", "img", "sup") or "<br" in child.content else ""


def _cancel_joins(words: list[str], halves: Counter[str], wholes: Counter[str]) -> None:
    """Two neighbours that are counted as one word on the other side were only joined, so they are no miscount."""
    for first, second in pairwise(words):
        needed = 2 if first == second else 1
        if halves[first] >= needed and halves[second] > 0 and wholes[first + second] > 0:
            halves.subtract((first, second))
            wholes[first + second] -= 1
