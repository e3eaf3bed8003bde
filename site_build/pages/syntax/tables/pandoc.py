"""This module parses Pandoc's captions, and its simple, multiline and grid tables, whose columns are as typed.

A table is read only if no word crosses into the next column. Otherwise its lines stay as Markdown has them.
"""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from site_build.pages.syntax.attributes import ATTRIBUTES, read_attributes
from site_build.pages.syntax.lines import starts_with, text_of
from site_build.pages.syntax.tables.rows import Cell, Row, push_table, row_of
from site_build.pages.tokens import end_of

_COLUMNS = re.compile(r"-{2,}(?: +-{2,})+")
_DASHES = re.compile(r"-{2,}(?: +-{2,})*")
_BORDER = re.compile(r"(?:\+:?[-=]+:?)+\+")
_CAPTION = re.compile(r"(?:[Tt]able)?: +\S")
_TALLEST_HEADER = 6
_LONGEST = 5_000


def pandoc_tables_plugin(markdown: MarkdownIt) -> None:
    markdown.block.ruler.after("table", "spaced_table", _spaced)
    markdown.block.ruler.after("table", "grid_table", _grid)
    markdown.core.ruler.after("block", "table_captions", _captions)


def _laid_out(state: StateBlock, line: int) -> str:
    """Return a line with a filler after each wide letter, so that a place in it is a column on the screen."""
    words = state.getLines(line, line + 1, state.blkIndent, False).expandtabs(4).rstrip()
    if words.isascii():
        return words
    return "".join(f"{each}\0" if east_asian_width(each) in "WF" else each for each in words)


def _joined(parts: Sequence[str]) -> str:
    """Join a cell's lines. Its paragraphs and the items of a list each start a line."""
    lines = "\n".join(part.replace("\0", "").strip() for part in parts).strip()
    parts = re.split(r"\n{2,}|\\\n|\n(?=[-*+] |\d+[.)] )", lines)
    return "\\\n".join(part.replace("\n", " ") for part in parts)


def _spaced(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read a simple or multiline table, whose columns are marked by runs of dashes with spaces between them."""
    if not (found := _bounds(state, first, end)):
        return False
    head, ruler, last, is_closed = found
    columns = [each.span() for each in re.finditer("-+", _laid_out(state, ruler))]
    lines = {line: _laid_out(state, line) for line in (*head, *range(ruler + 1, last))}
    starts = [start for start, _ in columns[1:]]
    if len(lines) * len(columns) > 20 * sum(map(len, lines.values())):
        return False
    # A header keeps out of the gaps. A row may reach into one, but not through it.
    for line, words in lines.items():
        reach = 2 if line > ruler else 1
        if any(" " not in words[at - 1 : at - 1 + reach].ljust(reach) for at in starts):
            return False

    def row(own: Sequence[int]) -> Row:
        spans = pairwise([0, *starts, None])
        return row_of(own[0], [_joined([lines[line][start:stop] for line in own]) for start, stop in spans])

    # Blank lines part the rows of a multiline table.
    runs = [
        list(run) for has_words, run in groupby(range(ruler + 1, last), lambda line: bool(lines[line])) if has_words
    ]
    is_multiline = any(not words for words in lines.values())
    body = runs if is_multiline else [[line] for run in runs for line in run]
    guide = lines[(head or body[0])[0]]
    aligns = [_align(guide, start, stop) for start, stop in columns]
    after = last + 1 if is_closed else last
    push_table(state, first, after, [row(head)] if head else [], list(map(row, body)), aligns)
    return True


def _bounds(state: StateBlock, first: int, end: int) -> tuple[range, int, int, bool] | None:
    """Return the header's lines, the line of the columns, the end of the rows, and whether dashes close them."""
    if first + 1 >= end or not (starts_with(state, first, "--") or starts_with(state, first + 1, "--")):
        return None
    is_topped = bool(_DASHES.fullmatch(text_of(state, first)))
    for ruler in range(first, min(end - 1, first + (_TALLEST_HEADER + 2 if is_topped else 2))):
        if state.isEmpty(ruler) or state.isEmpty(ruler + 1):
            return None
        if _COLUMNS.fullmatch(text_of(state, ruler)):
            break
    else:
        return None
    head = range(first + 1 if is_topped else first, ruler)
    for last in range(ruler + 1, min(end, ruler + _LONGEST)):
        if _DASHES.fullmatch(text_of(state, last)):
            return (head, ruler, last, True) if last > ruler + 1 else None
        if state.sCount[last] < state.blkIndent or (state.isEmpty(last) and not is_topped):
            return None if is_topped or last == ruler + 1 else (head, ruler, last, False)
    return (head, ruler, end, False) if not is_topped and end - ruler <= _LONGEST else None


def _align(guide: str, start: int, stop: int) -> str:
    """Return a column's alignment, by which edges of its dashes its heading touches."""
    if guide[start : start + 1].strip() or not guide[start:stop].strip():
        return ""
    return "right" if guide[stop - 1 : stop].strip() else "center"


def _grid(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read a grid table, whose cells are drawn with `+`, `-` and `|`. A cell may span columns, but not rows."""
    if not (starts_with(state, first, "+") and _BORDER.fullmatch(text_of(state, first))):
        return False
    lines: list[str] = []
    while (last := first + len(lines)) < min(end, first + _LONGEST) and text_of(state, last).startswith(("+", "|")):
        lines.append(_laid_out(state, last).lstrip())
    borders = [place for place, words in enumerate(lines) if _BORDER.fullmatch(words)]
    edges = sorted({place for border in borders for place, sign in enumerate(lines[border]) if sign == "+"})
    rows: list[Row] = []
    if len(borders) < 2 or borders[-1] < len(lines) - 1 or any(len(words) != len(lines[0]) for words in lines):
        return False
    for top, bottom in pairwise(borders):
        own = lines[top + 1 : bottom]
        walls = [column for column, edge in enumerate(edges) if all(words[edge] == "|" for words in own)]
        if not own or walls[:1] + walls[-1:] != [0, len(edges) - 1] or any("+--" in words for words in own):
            return False
        cells = [
            Cell(_joined([words[edges[left] + 1 : edges[right]] for words in own]), left, right - left)
            for left, right in pairwise(walls)
        ]
        rows.append(Row(first + top + 1, cells, len(edges) - 1))
    headers = next((place for place, border in enumerate(borders) if "=" in lines[border]), 0)
    marks = [lines[borders[headers]][left + 1 : right] for left, right in pairwise(edges)]
    aligns = ["" if mark[-1:] != ":" else "center" if mark[0] == ":" else "right" for mark in marks]
    push_table(state, first, first + len(lines), rows[:headers], rows[headers:], aligns)
    return True


def _captions(state: StateCore) -> None:
    """Show `: Prices` or `Table: Prices` above its table, whether it is written before or after it."""
    tokens = state.tokens
    ends = {place: end_of(tokens, place) for place, token in enumerate(tokens) if token.type == "table_open"}
    # A caption between two tables is the first's if the page puts any other under its table.
    go_under = any(_is_caption(tokens[end : end + 3]) and end + 3 not in ends for end in ends.values())
    for start, end in ends.items():
        before, after = tokens[max(0, start - 3) : start], tokens[end : end + 3]
        if not _is_caption(before):
            if not (_is_caption(after) and (go_under or after[1].content[0] == ":")):
                continue
            tokens[start : end + 3] = (before := after) + tokens[start:end]
        before[0].attrs["class"] = "ts-caption"
        words = before[1].content.removeprefix(":").strip()
        if (given := ATTRIBUTES.search(words)) and given.end() == len(words):
            words = words[: given.start()].rstrip()
            if anchor := read_attributes(given[1]).get("#"):
                before[0].meta["anchor"] = anchor
        before[1].content = words


def _is_caption(tokens: list[Token]) -> bool:
    return len(tokens) == 3 and tokens[0].type == "paragraph_open" and bool(_CAPTION.match(tokens[1].content))
