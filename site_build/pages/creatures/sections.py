"""This module finds which sections of a page are creatures, and gives their text as lines to look for figures in."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it.token import Token

from site_build.model import Page, Section
from site_build.pages.creatures.figures import NO_NAME, Standing, figure_for, is_named_in, labels_in, names
from site_build.pages.notation import Notation
from site_build.pages.tables.cells import Cell
from site_build.pages.tables.table import Table, table_at

_FIGURE = r"[-+−–]?\d+(?: ?\([-+−–]?\d+\))?"
_FIGURES = re.compile(rf"{_FIGURE}(?: {_FIGURE})*")


class Entry(NamedTuple):
    """An entry is a section of a bestiary, which may be a creature."""

    section: Section
    named: Section
    """This is the section whose heading names it. Under a heading such as Stats, it is the one above."""
    lines: list[str]
    is_creature: bool
    is_inside: bool
    """This says whether it is within a creature's section."""


def entries_of(page: Page, label: str, notation: Notation, *, only_sure: bool) -> Iterator[Entry]:
    """Yield each section of a page. It is a creature if it gives a figure for the label, even a blank one.

    A figure is sure if it stands on a line of figures. Any other makes no creature of a section that holds others, or
    is within one, since it is in an example or tells of a tentacle.
    """
    lines = {section: [*lines_of(section.tokens), section.title] for section in page.sections if not section.generated}
    parents: dict[Section, list[Section]] = {}
    named: dict[Section, Section] = {}
    above: list[Section] = []
    for section in lines:
        parents[section] = [each for each in above if each.level < section.level]
        above = [*parents[section], section]
        named[section] = parents[section][-1] if parents[section] and section.title.casefold() in NO_NAME else section
    found = {
        section: figure
        for section in lines
        if not names(label, section.title)
        and (figure := figure_for(label, lines[section], notation, named[section].title))
    }
    sure = {
        section
        for section, figure in found.items()
        if figure.standing is Standing.LINE
        and not figure.is_aside
        and not (any(each in found for each in parents[section]) and _lists_a_thing(section, label))
    }
    holders = {parent for section in sure for parent in parents[section]}
    for section in lines:
        is_inside = any(each in sure or (each in found and each not in holders) for each in parents[section])
        is_creature = section in sure or (section in found and not (only_sure or is_inside or section in holders))
        yield Entry(section, named[section], lines[section], is_creature, is_inside)


def _lists_a_thing(section: Section, label: str) -> bool:
    """Say whether the label heads a column whose row is named for something else, such as a weapon."""
    for table in filter(None, map(table_at, section.tokens)):
        rows = [list(map(_text, row)) for row in table.printed[:2]]
        if len(rows) == 2 and any(names(label, cell) for cell in rows[0][1:]):
            return rows[1][0][:1].isalpha() and not is_named_in(rows[1][0], section.title)
    return False


def lookalikes(entries: Sequence[tuple[Entry, Notation]], label: str) -> Iterator[Entry]:
    """Yield each entry that is no creature, but opens a line with the label or has half the labels that most have."""
    creatures = [labels_in(entry.lines, notation) for entry, notation in entries if entry.is_creature]
    counts = Counter(each for labels in creatures for each in labels)
    usual = {each for each, count in counts.items() if 2 * count >= len(creatures) and not names(label, each)}
    for entry, notation in entries:
        if entry.is_creature or entry.is_inside or names(label, entry.section.title):
            continue
        shared = usual & labels_in(entry.lines, notation)
        is_labelled = any(names(label, re.split("[:=]", line)[0].strip()) for line in entry.lines)
        if is_labelled or (shared and 2 * len(shared) >= len(usual)):
            yield entry


def lines_of(tokens: Sequence[Token]) -> list[str]:
    """Return the lines of the text, and for each table, lines that put its figures after their labels.

    A `statblock` fence is a creature apart, and is left out. So are copies of other text, and lists of amendments.
    """
    lines: list[str] = []
    skipped = 0
    for token in tokens:
        if skipped or token.type == "statblock_open":
            skipped += token.nesting
        elif table := table_at(token):
            skipped = 1
            if "source" not in token.meta:
                lines += _table_lines(table)
        elif token.type in ("inline", "fence", "code_block") and not {"source", "is_amendment"} & token.meta.keys():
            lines += _lines(token)
    return [*lines, *_stacked(lines)]


def _stacked(lines: Sequence[str]) -> Iterator[str]:
    """Pair a line of labels with the line of figures under it, as a table that was pasted as text has them.

    Where more figures or labels are left over below, the figures may belong to other labels, and are not paired.
    """
    padded, paired = [*lines, ""], set()
    for place in reversed(range(len(lines) - 1)):
        above, row, below = padded[place : place + 3]
        if not (_FIGURES.fullmatch(row) and all(map(str.isalpha, labels := above.split()))):
            continue
        figures = re.findall(_FIGURE, row)
        has_spare_labels = (
            len(below.split()) == len(labels) and below.replace(" ", "").isalpha() and place + 2 not in paired
        )
        if len(figures) == len(labels) and not (has_spare_labels or _FIGURES.fullmatch(below)):
            paired.add(place)
            yield from (f"{label}: {figure}" for label, figure in zip(labels, figures, strict=True))


def _table_lines(table: Table) -> list[str]:
    """Pair a table's labels with its figures. A column counts only if it holds one number, as one creature's does."""
    rows = [list(map(_text, row)) for row in table.printed]
    filled = [row for row in rows if any(row)]
    lines = []
    for above, row, below in zip(filled, filled[1:], [*filled[2:], []], strict=False):
        # Down a table of labels and their values, no row is the head of the next.
        is_labelled = len(row) == 2 and len(filled) > 2 and row[0][:1].isalpha()
        if not (is_labelled or any(map(str.isdigit, "".join(above)))):
            for place, (label, cell) in enumerate(zip(above, row, strict=True)):
                if not (below and below[place][:1].isdigit()):
                    lines.append(f"{label}: {cell}")
    for row in filled:
        lines += [f"{label.rstrip(':')}= {cell}" for label, cell in zip(row[::2], row[1::2], strict=False)]
    is_list = len({row[0] for row in filled}) > 2 and len(filled[0]) > 1 and not filled[1][0][:1].isdigit()
    if is_list:
        return lines
    # A cell that stands beside its label has been read with it.
    return [*lines, *(cell for row in filled for cell in (row[:1] if len(row) == 2 and row[0].isalpha() else row))]


def _text(cell: Cell) -> str:
    """Return a cell's text with a semicolon for each end of a line, since that parts two figures."""
    return "; ".join(line for each in cell.inlines for line in _lines(each)) if cell.place == cell.first else ""


def _lines(token: Token) -> list[str]:
    return [" ".join(line.split()) for line in _words(token).split("\n")]


def _words(token: Token) -> str:
    if token.type in ("text", "code_inline", "fence", "code_block"):
        return token.content
    is_break = token.type.endswith("break") or (token.type == "html_inline" and token.content.lower().startswith("<br"))
    return "\n" if is_break else "".join(map(_words, token.children or ()))
