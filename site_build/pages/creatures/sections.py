"""This module finds which sections of a page are creatures, and gives their text as lines to look for figures in."""

from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from site_build.model import Page, Section
from site_build.pages.creatures.figures import Standing, figure_for, names
from site_build.pages.notation import Notation
from site_build.pages.tables.cells import Cell
from site_build.pages.tables.table import Table, table_at

_NO_NAME = ("stats", "statistics", "stat block", "statblock")
"""Under such a heading, the creature is named by the heading above."""


def creature_sections(
    page: Page, label: str, notation: Notation, *, only_sure: bool
) -> Iterator[tuple[Section, Section, list[str]]]:
    """Yield each section that gives a figure for the label, with the section that names it, and its lines.

    A figure is sure if it stands on a line of figures. Any other makes no creature of a section that holds others, or
    is within one, since it is in an example or tells of a tentacle.
    """
    lines = {section: [*lines_of(section.tokens), section.title] for section in page.sections if not section.generated}
    parents: dict[Section, list[Section]] = {}
    above: list[Section] = []
    for section in lines:
        parents[section] = [each for each in above if each.level < section.level]
        above = [*parents[section], section]
    found = {
        section: figure
        for section in lines
        if not names(label, section.title) and (figure := figure_for(label, lines[section], notation))
    }
    sure = {section for section, figure in found.items() if figure.standing is Standing.LINE}
    holders = {parent for section in sure for parent in parents[section]}
    for section in found:
        is_inside = any(each in sure or (each in found and each not in holders) for each in parents[section])
        if section in sure or not (only_sure or is_inside or section in holders):
            is_nameless = parents[section] and section.title.casefold() in _NO_NAME
            yield section, parents[section][-1] if is_nameless else section, lines[section]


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
    return lines


def _table_lines(table: Table) -> list[str]:
    """Pair a table's labels with its figures. A column counts only if it holds one number, as one creature's does."""
    rows = [list(map(_text, row)) for row in table.printed]
    filled = [row for row in rows if any(row)]
    lines = []
    for above, row, below in zip(filled, filled[1:], [*filled[2:], []], strict=False):
        if not any(map(str.isdigit, "".join(above))):
            for place, (label, cell) in enumerate(zip(above, row, strict=True)):
                if not (below and below[place][:1].isdigit()):
                    lines.append(f"{label}: {cell}")
    for row in filled:
        lines += [f"{label.rstrip(':')}= {cell}" for label, cell in zip(row[::2], row[1::2], strict=False)]
    is_list = len({row[0] for row in filled}) > 2 and len(filled[0]) > 1 and not filled[1][0][:1].isdigit()
    return lines if is_list else [*lines, *(cell for row in filled for cell in row)]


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
