"""This module holds `Passage`, which is text in an answer whose links and dice are live."""

import re

from calculators.data.cells import Words, rooted
from calculators.markup import Links, escape
from calculators.parts import Prose
from rules_core.dice.notation import Dialect
from rules_core.dice.notation.prose import find_dice

_LINK = r"\[([^\[\]]+)\]\(rule:([^\s()]+)\)"
_MARKED = re.compile(rf"\*\*(\S.*?)\*\*|(?<![\w*])\*([^\s*][^*]*)\*(?!\w)|{_LINK}")
_CELL = "\0"


class Passage(Prose):
    """A passage may have `**bold**`, `*italics*` and `[links](rule:keep.falling)`. Anything else stays as typed.

    A piece that is a cell of a book's table is shown as its page shows it.
    """

    def __init__(self, name: str, *pieces: object, label: str = "") -> None:
        self._cells = [piece for piece in pieces if isinstance(piece, Words)]
        self._source = "".join(_CELL if isinstance(each, Words) else str(each).replace(_CELL, "") for each in pieces)
        super().__init__(name, label, woven(_plain(self._source).split(_CELL), self._cells))

    def html(self, links: Links) -> str:
        lines = "<br>".join(_marked(line, links) for line in self._source.split("\n"))
        inside = woven(lines.split(_CELL), [rooted(cell.html, links) for cell in self._cells])
        label = self.label and f"<b>{escape(self.label)}:</b> "
        return f'<div class="ts-passage" data-name="{escape(self.name)}">{label}{inside}</div>'


def woven(around: list[str], between: list[str] | list[Words]) -> str:
    return "".join(fixed + filled for fixed, filled in zip(around, [*between, ""], strict=True))


def _plain(source: str) -> str:
    return _MARKED.sub(lambda found: _plain(found[1] or found[2] or found[3]), source)


def _marked(line: str, links: Links) -> str:
    html, start = "", 0
    for found in _MARKED.finditer(line):
        bold, italic, words, rule = found.groups()
        html += _with_dice(line[start : found.start()], links)
        if words:
            html += links.to(rule, _plain(words)) or escape(_plain(words))
        else:
            html += f"<strong>{_marked(bold, links)}</strong>" if bold else f"<em>{_marked(italic, links)}</em>"
        start = found.end()
    return html + _with_dice(line[start:], links)


def _with_dice(text: str, links: Links) -> str:
    html, start, dialect = "", 0, Dialect.named(links.dialect)
    for found in find_dice(text, dialect, links.lang):
        written = text[found.start : found.end]
        attributes = "".join(f' {name}="{escape(value)}"' for name, value in found.attributes(written, dialect).items())
        html += f"{escape(text[start : found.start])}<ts-roll{attributes}>{escape(written)}</ts-roll>"
        start = found.end
    return html + escape(text[start:])
